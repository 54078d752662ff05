#!/usr/bin/env bash
# Builds the static site, and runs the page's tests against it in both browsers.
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/packages.sh"

command -v chromium >/dev/null || install_packages chromium
command -v firefox-esr >/dev/null || install_packages firefox-esr
command -v npm >/dev/null || install_packages nodejs npm

output=$("$root/tools/package" site) || { echo "$output"; exit 1; }
export KINROW_SITE=${output##*$'\n'}
"$root/tests/web/run.sh" chromium
"$root/tests/web/run.sh" firefox
