# shellcheck shell=bash
# Sourced by the scripts that build: the packages they need, and how to get and use them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # the scripts that source this file pick from the lists
build_packages=(g++ cmake make pkg-config libboost-program-options-dev libspdlog-dev libfmt-dev
  libhwy-dev libxxhash-dev libuv1-dev nlohmann-json3-dev libevent-dev liblz4-dev libpugixml-dev
  libsqlite3-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev python3 parallel)

# install_packages NAME... installs the missing ones, where there is apt.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package installed missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing the missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    as_root=(sudo)
    command -v sudo >/dev/null || {
      echo "That needs root. Run as root: apt-get install ${missing[*]}"
      return 1
    }
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE_OPTION...] names the packages if CMake cannot find one.
configure() {
  local folder=$1
  shift
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@" && return
  echo "Kinrow needs your system's versions of these Debian packages: ${build_packages[*]}"
  echo "None may be older than in Debian 12. Ubuntu 22.04 is too old; see docs/installing.md."
  echo "Its tests also need: ${test_packages[*]}"
  return 1
}

processors() { getconf _NPROCESSORS_ONLN; }
