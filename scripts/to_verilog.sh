#!/usr/bin/env bash
# Writes each named chip as one file of plain Verilog-2005, with its modules and RAMs kept.
# Usage: scripts/to_verilog.sh FOLDER
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
cd "$(dirname "$0")/../rtl"

for chip in tiny base wide; do
  yosys -q -w 'Replacing memory .* with list of registers' \
    -b 'verilog -noattr' -o "$folder/cascore_$chip.v" -p "
    read_verilog -sv -Igenerated -DCASCORE_${chip^^} $(grep -v '^+' files.f | xargs)
    hierarchy -check -top cascore_top; proc; opt -nosdff -nodffe; memory_collect; opt_clean -purge"
  # A module with parameters gets an escaped name, which not every tool takes.
  sed -i -E -e 's/\\[$]paramod[$](\w{8})\w*\\(\w+)/\2_\1/' \
    -e 's/\\[$]paramod\\(\w+)\\\S*\x270*([01]+)/\1_\2/' "$folder/cascore_$chip.v"
done
