# shellcheck shell=bash
# Sourced by the checks of the program's packages.
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../tools/packages.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# unpack TARGET builds the package $archive, and unpacks it in $scratch/TARGET.
unpack() {
  archive=$("$root/tools/package" "$1" | tee >(cat >&2) | tail -1)
  mkdir "$scratch/$1"
  (cd "$scratch/$1" && cmake -E tar xf "$archive")
}

# check_signature COMMAND...
check_signature() { "$@" bench | tail -1 | diff - "$root/tests/fixtures/bench-signature.txt"; }

# refuse MESSAGE fails with that and with its input, if there is any.
refuse() { ! sed "s|^|$1: |" | grep .; }
