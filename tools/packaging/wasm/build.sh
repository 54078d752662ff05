# shellcheck shell=bash disable=SC2154  # tools/package sets root
# Sourced by the recipes that hold the engine as WebAssembly. It leaves core.js and core.wasm in
# $folder, so the second recipe compiles nothing.

# shellcheck source=tools/packaging/sources.sh
source "$root/tools/packaging/sources.sh"

folder=$root/build/npm
toolchain=$root/build/emscripten

install_packages cmake make pkg-config libfmt-dev libhwy-dev libxxhash-dev nlohmann-json3-dev \
  liblz4-dev libpugixml-dev
fetch_sources

# Debian 12's Emscripten is too old for C++20, so one on PATH is used only when it is asked for.
if [[ -z ${EMSDK-} ]]; then
  if [[ ! -x $toolchain/bin/emcmake ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "This package needs Emscripten 4. Either put micromamba on PATH, which will then" \
        "install it under build/, or activate an emsdk: source emsdk_env.sh" >&2
      exit 1
    fi
    echo "Installing Emscripten (2 GB) in $toolchain"
    micromamba create --quiet --yes --prefix "$toolchain" --override-channels \
      --channel conda-forge emscripten=4.0.9
  fi
  # It brings Python, Node.js and npm too.
  PATH=$toolchain/bin:$PATH
fi

emcmake cmake -S "$root/tools/bindings/js" -B "$folder" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
  -DKINROW_LIBRARY_SOURCES="$sources"
cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}"
