# shellcheck shell=bash disable=SC2154  # tools/package sets root, version and packages
# The npm package: the engine as WebAssembly, and the JavaScript of tools/bindings/js around it.

# shellcheck source=tools/packaging/wasm/build.sh
source "$root/tools/packaging/wasm/build.sh"
command -v npm >/dev/null || install_packages nodejs npm

rm -rf "$folder/package"
mkdir "$folder/package"
cd "$folder/package" || exit
install -m 644 "$root"/tools/bindings/js/{package.json,src/*.js,src/types.d.ts} ../core.{js,wasm} .
install -m 644 "$root/docs/javascript.md" README.md
copy_licences licences liblz4-dev libpugixml-dev
npm pkg set "version=$version"
echo "$packages/$(npm pack --silent --pack-destination "$packages")"
