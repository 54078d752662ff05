# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# The wheel. Debian 12 has no scikit-build-core, so that comes from conda-forge.

# shellcheck source=tools/packaging/sources.sh
source "$root/tools/packaging/sources.sh"

install_packages g++ cmake make pkg-config libfmt-dev libhwy-dev libxxhash-dev nlohmann-json3-dev
fetch_sources

toolchain=$root/build/python-toolchain
if [[ ! -x $toolchain/bin/pip ]]; then
  command -v micromamba >/dev/null || {
    echo "This needs micromamba. Without it, run: pip wheel $root" >&2
    exit 1
  }
  micromamba create --yes --quiet --no-pyc --prefix "$toolchain" --override-channels \
    --channel conda-forge python=3.12 pip scikit-build-core
fi

rm -f "$packages"/kinrow-*.whl
CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)} \
  "$toolchain/bin/python" -m pip wheel --no-build-isolation --no-index \
  --config-settings cmake.define.KINROW_LIBRARY_SOURCES="$sources" \
  --config-settings build-dir="$root/build/python" --wheel-dir "$packages" "$root"
echo "$packages/kinrow-$version"-*.whl
