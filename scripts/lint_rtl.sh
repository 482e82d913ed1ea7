#!/usr/bin/env bash
# Checks one named chip with Verilator's -Wall, and that Yosys elaborates it without a fault.
# Usage: scripts/lint_rtl.sh tiny|base|wide
set -euo pipefail
cd "$(dirname "$0")/../rtl"

macro=-DCASCORE_${1^^}
verilator --lint-only -Wall "$macro" -F files.f --top-module cascore_top

# Arrays of wires are meant to become lists of wires; any other warning is an error.
yosys -q -w 'Replacing memory .* with list of registers' -e '.*' -p "
  read_verilog -sv -noautowire -Igenerated $macro $(grep -v '^+' files.f | xargs)
  hierarchy -check -top cascore_top; proc; check -assert"
