# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# shellcheck source=tools/packaging/cross/build.sh
source "$root/tools/packaging/cross/build.sh"

build_port linux-arm64 g++-aarch64-linux-gnu qemu-user
pack_linux aarch64 aarch64-linux-gnu-strip
