# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# Sourced by the recipes that pack the program, which must need no shared library of ours.

# shellcheck source=tools/packaging/sources.sh
source "$root/tools/packaging/sources.sh"

# build_port NAME PACKAGE... installs the toolchain, and builds the program in $port.
build_port() {
  local cross=$root/tools/packaging/cross prefix=$root/build/ports/$1-libraries
  local toolchain=-DCMAKE_TOOLCHAIN_FILE=$cross/$1.cmake
  port=$root/build/ports/$1
  install_packages "${build_packages[@]}" ninja-build xz-utils "${@:2}"
  fetch_sources
  if [[ ! -e $prefix/lib/libevent.a ]]; then
    cmake -S "$cross" -B "$prefix/build" -G Ninja -Wno-dev "$toolchain" -DSOURCES="$sources" \
      -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=MinSizeRel >/dev/null
    cmake --build "$prefix/build" --target install --parallel "$(processors)" >/dev/null
  fi
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig configure "$port" -G Ninja "$toolchain" \
    -DCMAKE_BUILD_TYPE="${CMAKE_BUILD_TYPE:-Release}" -DCMAKE_PREFIX_PATH="$prefix" \
    -DKINROW_LIBRARY_SOURCES="$sources" -DKINROW_TRAINER=OFF -DKINROW_WERROR="${KINROW_WERROR:-OFF}"
  cmake --build "$port" --target kinrow --parallel "$(processors)"
}

# stage NAME makes $staged, a new folder with the manual and the licences of what is linked in.
stage() {
  staged=$packages/$1
  rm -rf "$staged"
  mkdir -p "$staged"
  tar -c -C "$root" --exclude __pycache__ README.md docs | tar -x -C "$staged"
  copy_licences "$staged/licences" libboost-program-options-dev libevent-dev libfmt-dev libhwy-dev \
    liblz4-dev libpugixml-dev libspdlog-dev libsqlite3-dev libuv1-dev libxxhash-dev \
    nlohmann-json3-dev
}

# pack_linux PROCESSOR STRIP
pack_linux() {
  stage "kinrow-$version-linux-$1"
  install -D --strip --strip-program "$2" "$port/kinrow" "$staged/bin/kinrow"
  ln -s kinrow "$staged/bin/pbrain-kinrow"
  install -D -m 644 "$port/kinrow.1" "$staged/share/man/man1/kinrow.1"
  install -D -m 644 "$port/kinrow.bash" "$staged/share/bash-completion/completions/kinrow"
  tar -czf "$staged.tar.gz" --owner 0 --group 0 -C "$packages" "${staged##*/}"
  echo "$staged.tar.gz"
}

# pack_windows NAME... zips $staged, with the program under each name.
pack_windows() {
  local name
  for name in "$@"; do x86_64-w64-mingw32-strip -o "$staged/$name" "$port/kinrow.exe"; done
  rm -f "$staged.zip"
  (cd "$staged" && zip -q -9 -r "$staged.zip" .)
  echo "$staged.zip"
}
