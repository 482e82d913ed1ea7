#!/usr/bin/env bash
# Installs a build in a scratch folder and uses it as a stranger would: the program, the examples
# and the manual's headers through find_package(), the file list of the RTL, and the plain Verilog.
# Usage: scripts/check_install.sh BUILD_DIR
set -euo pipefail
build_dir=$(realpath "$1")
tests=$(realpath "$(dirname "$0")/../tests")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build_dir" --prefix installed >/dev/null
# An installation may be moved.
mv installed prefix
share=prefix/share/cascore

# build_project SOURCE_DIR BUILD_DIR
build_project() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$scratch/prefix"
  cmake --build "$2" --parallel "${JOBS:-$(nproc)}"
}

build_project "$tests/install" headers
build_project prefix/share/doc/cascore/examples examples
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
iverilog -g2005 -o /dev/null $share/verilog/cascore_tiny.v
iverilog -g2005 -o /dev/null $share/verilog/cascore_wide.v

# The plain Verilog takes a memory image, and answers like the model. Inputs of 1 are words of 4096.
PATH=$scratch/prefix/bin:$PATH
cascore train parity4 --model parity.json >/dev/null
cascore export parity.json --format memory -o image.hex
awk '$2 == "write" { print $3, $4 }' image.hex >writes.hex
cascore data parity4 | awk -F, '
  NR > 1 { print "0 0\n0 0"; for (i = 1; i <= 4; i++) print (i == 4), ($i > 0 ? "1000" : "f000") }
  END { print "1 2" }' >samples.hex
cascore predict parity.json parity4 |
  awk -F, 'NR > 1 { printf "answer %.0f\n", $2 * 4096 }' >answers.txt
iverilog -g2005 -o bench "$tests/exchange/image_bench.v" $share/verilog/cascore_base.v
timeout 60 vvp -n bench | grep ^answer | diff - answers.txt
echo "check_install: passed"
