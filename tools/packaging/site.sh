# shellcheck shell=bash disable=SC2154  # tools/package sets root, version and packages
# The browser board as a folder for any static host, with the engine as WebAssembly.

# shellcheck source=tools/packaging/wasm/build.sh
source "$root/tools/packaging/wasm/build.sh"

site=$packages/kinrow-$version-site
rm -rf "$site"
mkdir "$site"
cd "$site" || exit
install -m 644 "$root"/tools/web/page/* "$folder"/core.{js,wasm} \
  "$root"/tools/bindings/js/src/{browser,browser-worker,engine,service}.js .
rm report.{html,js}
install -m 644 "$root"/tools/web/site/{offline,transport}.js .

files=(*)
release=$(cat "${files[@]}" | sha256sum | cut -c 1-16)
sed "s/{{release}}/$release/; s/{{files}}/${files[*]}/" "$root/tools/web/site/service-worker.js" \
  >service-worker.js
copy_licences licences liblz4-dev libpugixml-dev
echo "$site"
