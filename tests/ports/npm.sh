#!/usr/bin/env bash
# Builds the npm package, installs it in a new project, and tests it there in Node.js and Chromium.
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/packages.sh"

command -v chromium >/dev/null || install_packages chromium
command -v npm >/dev/null || install_packages nodejs npm

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

"$root/tools/package" npm | tee build.log
tarball=$(tail -1 build.log)
size=$(wc -c <"$tarball")
((size <= 8000000)) || { echo "$tarball has $size bytes, which is over 8 MB" >&2; exit 1; }

echo '{"private": true, "type": "module"}' >package.json
npm install --offline --no-audit --no-fund "$tarball"
cp "$root"/tests/ports/npm/* "$root/tests/fixtures/bench-signature.txt" .
node --test node.test.js browser.test.js
