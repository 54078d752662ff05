# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# shellcheck source=tools/packaging/cross/build.sh
source "$root/tools/packaging/cross/build.sh"

build_port windows g++-mingw-w64-x86-64-posix zip
stage "kinrow-$version-windows"
pack_windows kinrow.exe pbrain-kinrow.exe
