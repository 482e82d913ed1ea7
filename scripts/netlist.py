#!/usr/bin/env python3
"""Runs the reduced chip against the reference: as iCE40 gates, or with four-state logic."""

import re
import shutil
from pathlib import Path

from signoff import tools
from signoff.bench import Bench

FOUR_STATE_BENCH = """\
module bench;
  {declarations}
  reg clock;
  cascore_top core ({connections});

  // The clock changes after the other inputs.
  initial begin
    while ($fscanf(32'h8000_0000, "{input_format}", clock, {inputs}) > 0) begin
      #1 clk_i = clock;
      #1 $display("{output_format}", {outputs});
      $fflush;
    end
  end
endmodule
"""


def build_gates(bench: Bench, jobs: int) -> Path:
    # An iCE40 has no RAM in its LUTs.
    bench.yosys(["hierarchy -top cascore_top", "setattr -unset ram_style a:ram_style=distributed",
                 "synth_ice40 -dsp -top cascore_top", "tee -o cells.txt stat",
                 "write_verilog -noattr netlist.v"])
    library = Path(shutil.which("yosys") or "").resolve().parents[1] / "share/yosys/ice40"
    return bench.verilate(["-DNO_ICE40_DEFAULT_ASSIGNMENTS", "netlist.v", library / "cells_sim.v"],
                          "-O0", jobs)


def build_four_state(bench: Bench) -> Path:
    # Yosys writes plain multiplexers as ?:, which passes an X on, where `if` and `case` hide it.
    bench.yosys(["prep -flatten -top cascore_top", "pmuxtree", "dffunmap", "opt_clean -purge",
                 "write_verilog -noattr netlist.v"])
    pins = re.findall(r"PIN\((\d+), (\w+)\)", (tools.ROOT / "systemc/rtl/core.h").read_text())
    outputs = [name for _, name in pins if name.endswith("_o")]
    inputs = [name for _, name in pins if name not in outputs]
    (bench.folder / "bench.v").write_text(FOUR_STATE_BENCH.format(
        declarations="\n  ".join(f"{'wire' if name in outputs else 'reg'} [{bits}-1:0] {name};"
                                 for bits, name in pins),
        connections=", ".join(f".{name}({name})" for _, name in pins),
        input_format=" ".join(["%h"] * len(inputs)),
        inputs=", ".join(name for name in inputs if name != "clk_i"),
        output_format=" ".join(["%h"] * len(outputs)),
        outputs=", ".join(outputs)))
    tools.run(["iverilog", "-o", "bench.vvp", "bench.v", "netlist.v"], bench.folder)
    return bench.folder / "bench.vvp"


def main() -> None:
    parser = tools.parser(__doc__)
    parser.add_argument("form", choices=["gates", "four-state"])
    parser.add_argument("--cases", type=int, default=10, help="the first ten are directed")
    options = parser.parse_args()

    bench = Bench(options.build_dir, options.form)
    model = build_gates(bench, options.jobs) if options.form == "gates" else build_four_state(bench)
    passed, line = bench.run(model, range(options.cases))
    print(f"{options.form}: {line}")
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
