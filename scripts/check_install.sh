#!/usr/bin/env bash
# Installs a build in a scratch folder and uses it as a stranger would: the program, the examples
# through find_package(), the file list of the RTL, and the plain Verilog.
# Usage: scripts/check_install.sh BUILD_DIR
set -euo pipefail
build_dir=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build_dir" --prefix installed >/dev/null
# An installation may be moved.
mv installed prefix
share=prefix/share/cascore

cmake -S prefix/share/doc/cascore/examples -B examples -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build examples --parallel "${JOBS:-$(nproc)}"
if ldd examples/train | grep systemc; then
  echo "check_install: the example that only trains was linked with SystemC" >&2
  exit 1
fi

# The examples, the installed program and the build all learn the same net.
prefix/bin/cascore verify spirals --model verified.json
examples/train spirals trained.json
examples/platform spirals simulated.json
"$build_dir/cascore" predict verified.json spirals >expected.csv
for model in trained simulated; do
  prefix/bin/cascore predict $model.json spirals | cmp - expected.csv
done

verilator --lint-only -F $share/rtl/files.f --top-module cascore_top
for chip in tiny base wide; do
  iverilog -g2005 -o /dev/null $share/verilog/cascore_$chip.v
done
echo "check_install: passed"
