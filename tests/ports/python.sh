#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment, and checks the bench signature there.
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/packages.sh"

install_packages python3-venv
wheel=$("$root/tools/package" python | tail -1)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
python3 -m venv environment
environment/bin/pip install --quiet --no-index --disable-pip-version-check "$wheel"
env -u KINROW_LIBRARY environment/bin/python -I \
  -c 'import kinrow; print("signature", kinrow.Engine().bench().signature)' |
  diff - "$root/tests/fixtures/bench-signature.txt"
echo "The wheel has the bench signature."
