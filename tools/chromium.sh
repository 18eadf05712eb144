#!/bin/sh
# Makes sure of a Chromium for the browser tests: the system's, or else Playwright's own.
set -eu

if command -v chromium > /dev/null; then
  exit 0
fi
if command -v apt-get > /dev/null && [ "$(id -u)" -eq 0 ]; then
  apt-get update -q
  apt-get install -q -y --no-install-recommends chromium fonts-dejavu-core
else
  playwright install --only-shell chromium
fi
