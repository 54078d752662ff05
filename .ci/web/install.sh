# shellcheck shell=bash
# Sourced from the project's root. Installs the linters and the browser driver, if they changed.

if [[ ! .ci/web/node_modules/.package-lock.json -nt .ci/web/package-lock.json ]]; then
  (cd .ci/web && npm ci --ignore-scripts --no-audit --no-fund)
fi
