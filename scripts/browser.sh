#!/usr/bin/env bash
# Opens a page in headless Chromium, with a fresh profile and without the network.
# The page's console goes to standard error, in lines with the word CONSOLE.
# Usage: [CHROMIUM=chromium] scripts/browser.sh PAGE OPTION...     (such as --dump-dom)
set -euo pipefail

profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT
options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars
  --no-proxy-server --host-resolver-rules="MAP * ~NOTFOUND" --enable-logging=stderr
  --user-data-dir="$profile")
# Chromium does not start as root with its sandbox.
((EUID != 0)) || options+=(--no-sandbox)
timeout 100 "${CHROMIUM:-chromium}" "${options[@]}" "${@:2}" "file://$(realpath "$1")"
