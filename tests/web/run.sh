#!/usr/bin/env bash
# Runs the page's tests in a browser: tests/web/run.sh chromium|firefox [PATTERN]
# They run against `kinrow serve`, or against the static site if KINROW_SITE names its folder.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."

skip() {
  echo "Skipped: $1 is not installed"
  exit 77
}

case ${1-} in
  chromium) names=("${CHROMIUM-}" chromium chromium-browser google-chrome) ;;
  firefox) names=("${FIREFOX-}" firefox-esr firefox) ;;
  *) echo "Usage: tests/web/run.sh chromium|firefox [PATTERN]" >&2 && exit 2 ;;
esac
program=$(command -v "${names[@]}" | head -1) || true
[[ -n $program ]] || skip "$1"
command -v npm >/dev/null || skip npm
(
  # The other browser's tests may be starting too.
  flock 9
  # shellcheck source=.ci/web/install.sh
  source .ci/web/install.sh
) 9<.ci/web/package.json

exec node --test-reporter=spec tests/web/page-tests.mjs "$1" "$program" "${2-}"
