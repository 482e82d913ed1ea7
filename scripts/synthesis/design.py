"""A chip's RTL in a folder, and Yosys runs on it."""

import hashlib
import json
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from signoff import tools

Figures = dict[str, object]


class Design:
    """Writes out the RTL of a named chip or a chip file, with the board beside it."""

    def __init__(self, program: Path, chip: str, parent: Path) -> None:
        self.name = Path(chip).stem
        self.folder = parent / self.name
        sources = self.folder / "rtl"
        shutil.rmtree(sources, ignore_errors=True)
        printed = tools.run([program, "chip", chip, "--json", "--rtl", sources], Path.cwd())
        self.parameters: dict[str, int] = json.loads(printed)
        shutil.copytree(tools.ROOT / "rtl/board", sources / "board")

    def digest(self) -> str:
        files = sorted(path for path in self.folder.glob("rtl/**/*") if path.is_file())
        return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]

    def yosys(self, name: str, commands: Sequence[str]) -> None:
        tools.yosys([tools.read_rtl([]), *commands], self.folder, name)

    def core(self, name: str, commands: Sequence[str]) -> Counter[str]:
        """Synthesizes the core without its observation port, and counts the cells of each type."""
        self.yosys(name, ["hierarchy -top cascore_top", "delete -port cascore_top/w:observe_*",
                          *commands, f"tee -o {name}.cells stat"])
        rows = re.findall(r"^ {5}(\w+) +(\d+)$", self.text(f"{name}.cells"), re.M)
        return Counter({cell: int(count) for cell, count in rows})

    def run(self, *command: str) -> str:
        return tools.run(command, self.folder)

    def text(self, name: str) -> str:
        return (self.folder / name).read_text()


def number(pattern: str, text: str) -> float:
    """The pattern's group in its last match."""
    found = re.findall(pattern, text, re.M)
    if not found:
        raise SystemExit(f"{text[-2000:]}\nthis report has no match for {pattern}")
    return float(found[-1])


def total(cells: Counter[str], pattern: str) -> int:
    return sum(count for cell, count in cells.items() if re.fullmatch(pattern, cell))
