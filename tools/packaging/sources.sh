# shellcheck shell=bash disable=SC2154  # tools/package sets the variables
# Sourced by the recipes that compile libraries, so that their packages need none.

sources=$root/build/ports/sources

# Unpacks the sources of this system's own Boost, libevent, libuv, LZ4, pugixml and SQLite. It
# keeps lists of its own, and so leaves apt's settings as they are.
fetch_sources() (
  [[ ! -e $sources/sqlite/sqlite3.c ]] || return 0
  install_packages gcc make tcl xz-utils libboost-program-options-dev
  mkdir -p "$sources"/{lists/partial,boost,libevent,libuv,lz4,pugixml,sqlite,sqlite-parts}
  cd "$sources" || return
  apt-get update -qq 2>/dev/null || true
  # shellcheck disable=SC2016  # apt fills in the fields
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' | grep -F " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release) " |
    sort -u >sources.list
  local boost apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/sources.list"
    -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources"
    -o APT::Sandbox::User="$(id -un)")
  boost=$(dpkg-query -S /usr/include/boost/version.hpp)
  "${apt[@]}" update
  "${apt[@]}" source --download-only "${boost%%:*}" libevent libuv1 lz4 pugixml sqlite3 >/dev/null
  tar -xf boost*.orig.tar.?z --strip-components 1 -C boost --wildcards '*/program_options/src/*'
  tar -xf libevent_*.orig.tar.?z --strip-components 1 -C libevent
  tar -xf libuv1_*.orig.tar.?z --strip-components 1 -C libuv
  tar -xf lz4_*.orig.tar.?z --strip-components 1 -C lz4
  tar -xf pugixml_*.orig.tar.?z --strip-components 1 -C pugixml
  tar -xf sqlite3_*.orig.tar.?z --strip-components 1 -C sqlite-parts
  (cd sqlite-parts && ./configure --quiet --disable-tcl && make --silent sqlite3.c) >/dev/null
  # The last file marks the folder as complete.
  mv sqlite-parts/sqlite3.{h,c} sqlite
)

# copy_licences FOLDER PACKAGE... copies the licences of these Debian packages.
copy_licences() {
  local package
  mkdir -p "$1"
  for package in "${@:2}"; do
    cp "/usr/share/doc/$package/copyright" "$1/${package%-dev}.txt"
  done
}
