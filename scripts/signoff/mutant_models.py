"""Builds models that hold many mutants, and finds the mutants that change nothing."""

from pathlib import Path

from signoff import tools
from signoff.bench import Bench
from signoff.mutants import Mutant

SOLVER_SECONDS = 10


def flatten(bench: Bench) -> Path:
    """Leaves the design to mutate in the bench's folder, and returns its JSON form."""
    bench.yosys(["prep -flatten -top cascore_top", "opt -mux_undef -mux_bool -fine -nodffe -nosdff",
                 "wreduce", "opt_clean", "rename -enumerate t:$dff",
                 "write_json design.json", "write_rtlil design.il"])
    return bench.folder / "design.json"


def build(bench: Bench, mutants: list[Mutant], jobs: int) -> Path:
    """A model that can switch on any of the mutants, by its number."""
    flatten(bench)
    tools.yosys(["read_rtlil design.il", "opt_clean -purge", "add -wire mutant 16",
                 *(f"mutate -module cascore_top -ctrl mutant 16 {mutant.number} {mutant.options}"
                   for mutant in mutants),
                 "pmuxtree", "splitnets -driver", "opt_clean -purge",
                 "write_verilog -noattr netlist.v"], bench.folder, "mutate")
    netlist = bench.folder / "netlist.v"
    netlist.write_text(
        netlist.read_text().replace("endmodule", "  mutant_select select (mutant);\nendmodule"))
    return bench.verilate(["-O3", netlist, "tb/netlist/mutant_select.sv"], "-O1", jobs)


def is_void(bench: Bench, mutant: Mutant) -> bool:
    """Whether SAT proves that no output, flip-flop or RAM port can see the fault in any state,
    reachable or not. Such a mutant is the design itself."""
    name = f"void{mutant.number}"
    tools.yosys(["read_rtlil design.il", "copy cascore_top mutant",
                 f"mutate -module mutant {mutant.options}", "pmuxtree",
                 "expose -evert t:$dff t:$mem*", "miter -equiv -flatten cascore_top mutant miter",
                 "hierarchy -top miter", "opt -fast",
                 f"tee -q -o {name}.log sat -timeout {SOLVER_SECONDS} -prove trigger 0"],
                bench.folder, name)
    return "SUCCESS!" in (bench.folder / f"{name}.log").read_text()
