#!/bin/sh
# Makes sure of the C++ libraries, where there is no conda to supply them.
set -eu

packages="g++ python3-dev python3-venv libabsl-dev libtomlplusplus-dev nlohmann-json3-dev
libgtest-dev libgmock-dev libbenchmark-dev"

if ! command -v dpkg-query > /dev/null; then
  echo "Without conda, Ortona uses the system's Abseil, toml++, nlohmann/json, GoogleTest and" >&2
  echo "Google Benchmark. If CMake misses one, install it, or install micromamba." >&2
  exit 0
fi

missing=""
for package in $packages; do
  dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q "ok installed" ||
    missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" -ne 0 ]; then
  echo "Install micromamba, or run: sudo apt-get install$missing" >&2
  exit 1
fi
apt-get update -q
# shellcheck disable=SC2086
apt-get install -q -y --no-install-recommends $missing
