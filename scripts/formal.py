#!/usr/bin/env python3
"""Proves the assertions in tb/formal for all time, and shows that none of them is vacuous."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from signoff import tools

PROOFS = tools.ROOT / "tb/formal"
SOLVER_SECONDS = 120
SEARCH_CYCLES = 100
# Signal correspondence is k-induction on all assertions at once. PDR takes what is left.
PROVE = f"scorr -F 5 -C 100000; pdr -a -T {SOLVER_SECONDS}"
SEARCH = f"bmc3 -a -x -F {SEARCH_CYCLES} -T {SOLVER_SECONDS}"

# The proofs are of `base`, but for this one: PDR finds its invariants only if counters are short.
REDUCED = {"stream_port": {"LANES": 2, "WORDS": 1, "MAX_INPUTS": 3, "MAX_OUTPUTS": 3,
                           "MAX_NEURONS": 3, "MAX_POOL": 3, "LANE_DEPTH": 16, "KBCC": 0}}
# The memory port is also proved at its other widths.
WIDTHS = {f"memory_port_{bits}": bits for bits in (16, 32, 128)}


@dataclass(frozen=True)
class Answer:
    names: list[str]
    raised: list[str]
    log: str

    def missed(self) -> list[str]:
        return [name for name in self.names if name not in self.raised]


def model(change: list[str]) -> list[str]:
    """Yosys commands that flatten the proof. An input that it leaves open is free in each cycle."""
    return ["design -load blocks", *change, "flatten",
            "techmap -map tb/formal/rules/as_outputs.v", "opt_clean",
            "memory_collect", "memory_map",
            "setundef -undriven -anyseq", "setundef -anyseq", "opt_clean", "design -save model"]


def graph(name: str, wires: str) -> list[str]:
    """Yosys commands that write the model as an and-inverter graph with these wires as outputs."""
    return ["design -load model", f"expose {wires} %% w:*_TECHMAP_* %d", "setattr -unset keep w:*",
            "opt_clean", "techmap", "aigmap", "opt_clean",
            f"write_aiger -zinit -map {name}.map {name}.aig"]


def elaborate(run: str, folder: Path) -> None:
    proof = "memory_port" if run in WIDTHS else run
    chip = {"PORT_BITS": WIDTHS[run]} if run in WIDTHS else REDUCED.get(proof, {})
    sources = [*sorted(PROOFS.glob("rules/*.sv")), PROOFS / f"{proof}_proof.sv"]
    tools.yosys([
        tools.read_rtl([f"-DCASCORE_{name}={value}" for name, value in chip.items()]),
        "read_verilog -sv -noautowire -formal "
        + " ".join(str(path.relative_to(tools.ROOT)) for path in sources),
        f"hierarchy -check -top {proof}_proof", "proc",
        # No property depends on what the memory port's queue of reads holds.
        "cutpoint *beat_unpacker*/t:$memrd*", "design -save blocks",
        *model([]),
        "write_rtlil model.il",
        *graph("proofs", "w:*.fails"),
        *graph("covers", "w:*.applies w:*.happens"),
        *model([f"cutpoint {proof}_proof/c:dut*"]),
        *graph("without_design", "w:*.fails"),
    ], folder, "elaborate")


def ask(name: str, engine: str, folder: Path) -> Answer:
    outputs = re.findall(r"^output (\d+) 0 (\S+)$", (folder / f"{name}.map").read_text(), re.M)
    indices = {wire: index for index, wire in outputs if "_TECHMAP_" not in wire}
    if len(indices) != int((folder / f"{name}.aig").read_bytes().split()[4]):
        raise SystemExit(f"{folder / name}.map does not name every output")
    log = tools.run(["yosys-abc", "-c", f"read {name}.aig; fold; strash; {engine}"], folder)
    (folder / f"{name}.log").write_text(log)
    raised = re.findall(r"Output +(\d+) was (?:trivially )?asserted", log)
    return Answer(sorted(indices), [wire for wire in indices if indices[wire] in raised], log)


def write_trace(wire: str, folder: Path) -> Path:
    tools.yosys(["read_rtlil model.il",
                 f"sat -tempinduct-baseonly -maxsteps {SEARCH_CYCLES} -set-assumes -prove {wire} 0 "
                 f"-show-public -dump_vcd {wire}.vcd"], folder, "trace")
    return folder / f"{wire}.vcd"


def check(proof: str, folder: Path) -> tuple[str, list[str]]:
    """Returns a line of figures, and what is wrong."""
    elaborate(proof, folder)
    proofs = ask("proofs", PROVE, folder)
    covers = ask("covers", SEARCH, folder)
    without_design = ask("without_design", SEARCH, folder)

    faults = [f"{wire}; see {write_trace(wire, folder)}" for wire in proofs.raised]
    if not faults and f"Proved = {len(proofs.names)}." not in proofs.log:
        faults.append(f"the solver gave up; see {folder / 'proofs.log'}")
    faults += [f"{wire} in no run of {SEARCH_CYCLES} cycles" for wire in covers.missed()]
    faults += [f"{wire} not even with the design cut out" for wire in without_design.missed()]
    points = len(covers.names) - len(proofs.names)
    return f"{len(proofs.names):3} assertions, {points:2} cover points", faults


def main() -> None:
    known = [path.name.removesuffix("_proof.sv") for path in PROOFS.glob("*_proof.sv")]
    known = sorted([*known, *WIDTHS])
    parser = tools.parser(__doc__)
    parser.add_argument("--only", action="append", choices=known, help="the default is every proof")
    options = parser.parse_args()

    def work(proof: str) -> bool:
        figures, faults = check(proof, tools.workspace(options.build_dir / "formal" / proof))
        print(f"{proof:16} {figures}: {'FAILED' if faults else 'proved'}",
              *faults, sep="\n  ", flush=True)
        return not faults

    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(work, options.only or known))
    raise SystemExit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
