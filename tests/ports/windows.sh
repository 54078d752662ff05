#!/usr/bin/env bash
# Checks the Windows package and the Gomocup entry under Wine.
# shellcheck source=tests/ports/unpack.sh
source "$(dirname "$(readlink -f "$0")")/unpack.sh"

install_packages wine wine64
export WINEPREFIX=$root/build/ports/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
unpack windows
unpack gomocup

(($(stat -c %s "$archive") <= 8000000))
x86_64-w64-mingw32-objdump -p "$scratch/windows/kinrow.exe" | awk '/DLL Name/ { print tolower($3) }' |
  sed -E '/^(advapi32|bcrypt|iphlpapi|kernel32|msvcrt|ntdll|shell32|user32|userenv|ws2_32)\.dll$/d' |
  refuse "it needs a DLL that is not Windows's own"

# Wine's own processes must not inherit a test's pipes, so they start now and stay.
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill; rm -rf "$scratch"' EXIT
wineboot >/dev/null 2>&1 </dev/null

# The usual tests find the programs under their usual names.
wrap() { printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$scratch/$2" | install /dev/stdin "$scratch/$1"; }
wrap kinrow windows/kinrow.exe
wrap pbrain-kinrow gomocup/pbrain-kinrow64.exe

check_signature "$scratch/kinrow"
cd "$root/tests/ports"
KINROW_BUILD=$scratch PYTHONPATH=../protocol:../web python3 -B -m unittest \
  windows_test transcripts_test specification_test
