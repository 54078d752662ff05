# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# shellcheck source=tools/packaging/cross/build.sh
source "$root/tools/packaging/cross/build.sh"

build_port linux
pack_linux "$(uname -m)" strip
