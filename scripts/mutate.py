#!/usr/bin/env python3
"""Puts random faults into the RTL, one at a time, and counts those that the random cases find."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from signoff import tools
from signoff.bench import Bench
from signoff.mutants import Mutant, draw

SURVIVORS = tools.ROOT / "tb/netlist/survivors.toml"
LEAST_KILLED_PERCENT = 95


def build(bench: Bench, count: int, seed: int, jobs: int) -> tuple[list[Mutant], Path]:
    """One model holds every mutant, numbered from 1."""
    bench.yosys(["prep -flatten -top cascore_top", "opt -mux_undef -mux_bool -fine -nodffe -nosdff",
                 "wreduce", "opt_clean", "write_json design.json", "write_rtlil design.il"])
    mutants = draw(bench.folder / "design.json", count, seed)
    tools.yosys(["read_rtlil design.il", "opt_clean -purge", "add -wire mutant 16",
                 *(f"mutate -ctrl mutant 16 {number} {mutant.options}"
                   for number, mutant in enumerate(mutants, 1)),
                 "write_verilog -noattr netlist.v"], bench.folder, "mutate")
    netlist = bench.folder / "netlist.v"
    netlist.write_text(
        netlist.read_text().replace("endmodule", "  mutant_select select (mutant);\nendmodule"))
    return mutants, bench.verilate(["-O3", netlist, "tb/netlist/mutant_select.sv"], "-O1", jobs)


def main() -> None:
    parser = tools.parser(__doc__)
    parser.add_argument("--mutants", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1, help="of the draw")
    parser.add_argument("--cases", type=int, default=300, help="that a survivor has passed")
    options = parser.parse_args()

    bench = Bench(options.build_dir, "mutants")
    mutants, model = build(bench, options.mutants, options.seed, options.jobs)
    cases = range(options.cases)
    passed, line = bench.run(model, cases)
    print(f"without a mutant: {line}", flush=True)
    if not passed:
        raise SystemExit(1)

    reasons = {entry["mutant"]: entry["reason"]
               for entry in tomllib.loads(SURVIVORS.read_text())["survivors"]}
    survivors = []
    with ThreadPoolExecutor(options.jobs) as pool, (bench.folder / "fates.txt").open("w", 1) as log:
        fates = pool.map(lambda index: bench.run(model, cases, index + 1), range(len(mutants)))
        for number, (mutant, (survived, line)) in enumerate(zip(mutants, fates), 1):
            print(number, mutant.place, mutant.name, line, sep="\t", file=log)
            if survived:
                survivors.append(mutant.name)
                verdict = "survives" if mutant.name in reasons else "UNEXPLAINED"
                print(f"{verdict}: mutant {number}, {mutant.place}\n  {mutant.name}", flush=True)

    for name in reasons.keys() - survivors:
        print(f"note: {SURVIVORS.name} explains a mutant that is no survivor of this run\n  {name}")
    killed = len(mutants) - len(survivors)
    unexplained = len(set(survivors) - reasons.keys())
    print(f"{killed} of {len(mutants)} mutants killed ({killed / len(mutants):.1%}), "
          f"{unexplained} survivors unexplained; see {log.name}")
    raise SystemExit(1 if unexplained or 100 * killed < LEAST_KILLED_PERCENT * len(mutants) else 0)


if __name__ == "__main__":
    main()
