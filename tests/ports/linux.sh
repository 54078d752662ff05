#!/usr/bin/env bash
# Checks a Linux tarball: that for ARM64 under QEMU, or with the argument "linux" this processor's.
# shellcheck source=tests/ports/unpack.sh
source "$(dirname "$(readlink -f "$0")")/unpack.sh"

target=${1-linux-arm64}
unpack "$target"
program=$(echo "$scratch/$target"/*/bin/kinrow)
emulator=()
[[ $target == linux ]] || emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)

check_signature "${emulator[@]}" "$program"
readelf --dynamic "$program" | awk '/NEEDED/ && !/\[(lib(c|m|mvec)\.so|ld-linux)/ { print $NF }' |
  refuse "it needs more than the C library"

if [[ $target == linux-arm64 ]]; then
  aarch64-linux-gnu-objdump --disassemble --no-show-raw-insn "$program" >"$scratch/code"
  grep -qE 'sm(ull|lal)2.*\.8h' "$scratch/code" || { echo "The network is not in NEON"; exit 1; }
  awk '$2 ~ /^(aes|sha[0-9]|pmull)/' "$scratch/code" | refuse "it needs the cryptography extension"
fi
