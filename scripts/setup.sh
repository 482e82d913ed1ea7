#!/usr/bin/env bash
# Installs the Debian packages that are missing from the named groups, and says so first.
# Usage: scripts/setup.sh [GROUP...]     (default: build)
set -euo pipefail

declare -A groups=(
  [build]="make ninja-build pkgconf python3 verilator libsystemc-dev zlib1g-dev
           libeigen3-dev libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev
           libcsv-dev libjs-chart.js libfast-float-dev libboost-dev libfann-dev libhwy-dev"
  [test]="libgtest-dev libgmock-dev libbenchmark-dev gtkwave locales"
  [bench]="python3-sklearn libopenblas0-pthread"
  [signoff]="python3 yosys iverilog"
  [browser]="chromium"
  [slurm]="slurmctld slurmd slurm-client munge"
  [pictures]="chromium gtkwave xvfb xauth pngquant"
  [package]="yosys iverilog dpkg-dev file"
  [fuzz]="clang-22 libclang-rt-22-dev"
  [synth]="python3 yosys nextpnr-ice40 fpga-icestorm fpga-icestorm-chipdb opensta
           qflow-tech-osu018"
  [lint]="git clang-22 clang-format-22 clang-tidy-22 flake8 mypy shellcheck yosys"
)

wanted=()
for group in "${@:-build}"; do
  if [[ ! -v groups[$group] ]]; then
    echo "setup: there is no package group '$group'; choose from: ${!groups[*]}" >&2
    exit 2
  fi
  mapfile -t -O "${#wanted[@]}" wanted < <(xargs -n 1 <<<"${groups[$group]}")
done

if ! command -v dpkg-query >/dev/null; then
  echo "setup: this is not Debian; install the equivalents of these yourself: ${wanted[*]}" >&2
  exit 0
fi

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "${wanted[@]}" \
  2>/dev/null || true)
missing=()
for package in "${wanted[@]}"; do
  grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

echo "setup: these packages are missing and will be installed with apt: ${missing[*]}"
as_root=()
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "setup: sudo is not available; as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo)
fi
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "${missing[@]}"
