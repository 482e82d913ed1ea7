"""Builds models of the reduced chip from Yosys's Verilog, and runs tb/netlist's bench on them."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from signoff import tools


class Bench:
    def __init__(self, build_dir: Path, name: str) -> None:
        self.program = build_dir / "tb/netlist/netlist_bench"
        self.folder = tools.workspace(build_dir / "netlist" / name)

    def yosys(self, commands: Sequence[str]) -> None:
        """Reads the RTL as the reduced chip, then runs the commands."""
        (self.folder / "chip.svh").write_text(tools.run([self.program, "macros"], self.folder))
        tools.yosys([tools.read_rtl(["chip.svh"]), *commands], self.folder, "read")

    def verilate(self, arguments: Sequence[str | Path], optimise: str, jobs: int) -> Path:
        shutil.copy(tools.ROOT / "tb/netlist/netlist_plugin.cpp.in", self.folder / "plugin.cpp")
        tools.run([
            "verilator", "--cc", "--exe", "--build", "-j", str(jobs), "--no-timing",
            "-Wno-fatal", "-Wno-lint", "-Wno-style",
            "--x-initial", "unique", "--x-assign", "unique",
            "--prefix", "Vnetlist", "--top-module", "cascore_top", *arguments, "plugin.cpp",
            "-CFLAGS", "-std=c++23 -fPIC -fvisibility=hidden -I..",
            "-LDFLAGS", "-shared -Wl,-Bsymbolic",
            "-MAKEFLAGS", f"OPT_FAST={optimise} OPT_GLOBAL=-O1", "-o", "netlist.so",
        ], self.folder)
        return self.folder / "obj_dir/netlist.so"

    def run(self, model: Path, cases: range, mutant: int = 0) -> tuple[bool, str]:
        """Whether every case passed, and the bench's line about it."""
        command = [str(word) for word in (self.program, model, cases.start, cases.stop, mutant)]
        done = subprocess.run(command, text=True, capture_output=True, timeout=3600, check=False)
        if done.returncode not in (0, 1):
            raise SystemExit(f"{done.stderr}{' '.join(command)}: exit status {done.returncode}")
        return done.returncode == 0, done.stdout.strip()
