"""Draws mutants of a flat Yosys design, and names them so that an edit elsewhere changes neither.

A cell is named by the signal that it feeds, its type and its line of RTL. The draw
takes the cells whose names have the lowest hashes, so each cell is as likely as any other.
"""

import hashlib
import json
import random
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from signoff import tools

# Yosys's five: invert a bit, tie it low or high, or XOR or XNOR it with another bit of its port.
MODES = ("inv", "const0", "const1", "cnot0", "cnot1")
Json = dict[str, Any]


@dataclass(frozen=True)
class Mutant:
    number: int  # From 1, in the order of the draw.
    name: str
    place: str  # File and line, which an edit may move.
    options: str  # For Yosys's `mutate`.


@cache
def lines_of(file: str) -> list[str]:
    return (tools.ROOT / file).read_text().splitlines()


def source_of(cell: Json) -> tuple[str, str]:
    """The place and the first line of the innermost RTL text that the cell came from."""
    spans = re.findall(r"(rtl/[^:|]+):([1-9]\d*)\.\d+-(\d+)", cell["attributes"].get("src", ""))
    texts = []
    for file, line, last_line in spans:
        text = " ".join(lines_of(file)[int(line) - 1].split())
        if not re.search(r"\bu_\w+ \(", text):  # An instance that the cell is in.
            texts.append((int(last_line) - int(line), f"{file}:{line}", text))
    return min(texts)[1:] if texts else ("", "")


def named_cells(module: Json) -> dict[str, str]:
    """Yosys's name for each cell but the memories, by ours."""
    cells = {name: cell for name, cell in module["cells"].items() if "$mem" not in cell["type"]}
    signals: dict[int, str] = {}
    # Of a net's names, the deepest that is not an input's is nearest to its logic.
    for name in sorted(module["netnames"],
                       key=lambda name: (not name.endswith("_i"), name.count("."), name)):
        if not module["netnames"][name]["hide_name"] and "$" not in name:
            signals.update((bit, name) for bit in module["netnames"][name]["bits"])
    readers: dict[int, list[Json]] = {}
    for cell in cells.values():
        for bit in bits_of(cell, "input"):
            readers.setdefault(bit, []).append(cell)

    def feeds(cell: Json) -> str:
        """The nearest named signal after the cell."""
        bits = set(bits_of(cell, "output"))
        while bits and not bits & signals.keys():
            bits = {after for bit in bits for reader in readers.get(bit, [])
                    for after in bits_of(reader, "output")}
        return min((signals[bit] for bit in bits if bit in signals), default="a memory")

    names = {}
    seen: Counter[str] = Counter()
    for yosys_name in sorted(cells, key=lambda name: [int(n) for n in re.findall(r"\d+", name)]):
        cell = cells[yosys_name]
        name = f"{feeds(cell)} <- {cell['type']} `{source_of(cell)[1]}`"
        seen[name] += 1
        names[name + (f" #{seen[name]}" if seen[name] > 1 else "")] = yosys_name
    return names


def bits_of(cell: Json, direction: str) -> list[int]:
    return [bit for port, bits in cell["connections"].items() for bit in bits
            if cell["port_directions"][port] == direction and isinstance(bit, int)]


def draw_change(cell: Json, dice: random.Random) -> tuple[str, str]:
    """Any change to any bit of a port, but the clock, that does not leave the bit as it was."""
    ports = sorted(port for port in cell["connections"] if port != "CLK")
    while True:
        port, mode = dice.choice(ports), dice.choice(MODES)
        bits = cell["connections"][port]
        bit, other = dice.randrange(len(bits)), dice.randrange(len(bits))
        options = f"-mode {mode} -port {port} -portbit {bit}"
        if not mode.startswith("cnot"):
            if mode != f"const{bits[bit]}":
                return f"{mode} {port}[{bit}]", options
        elif other != bit and (mode, bits[other]) not in (("cnot0", "1"), ("cnot1", "0")):
            return f"{mode} {port}[{bit}] by [{other}]", f"{options} -ctrlbit {other}"


def draw(design: Path, count: int, seed: int) -> list[Mutant]:
    module = json.loads(design.read_text())["modules"]["cascore_top"]
    cells = named_cells(module)

    def digest(name: str) -> bytes:
        return hashlib.sha256(f"{seed} {name}".encode()).digest()

    mutants = []
    for number, name in enumerate(sorted(cells, key=digest)[:count], 1):
        cell = module["cells"][cells[name]]
        change, options = draw_change(cell, random.Random(digest(name)))
        mutants.append(Mutant(number, f"{name}: {change}", source_of(cell)[0],
                              f"-cell {cells[name]} {options}"))
    return mutants
