# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# shellcheck source=tools/packaging/cross/build.sh
source "$root/tools/packaging/cross/build.sh"

build_port windows g++-mingw-w64-x86-64-posix zip
stage "kinrow-$version-gomocup"
# One program plays in every league. Managers know a 64-bit one by its name.
pack_windows pbrain-kinrow64.exe
