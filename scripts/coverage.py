#!/usr/bin/env python3
"""Reports the RTL's line, branch and toggle coverage, and fails if it is below its goals."""

import argparse
import re
import sys
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GOALS = {"line": 100.0, "branch": 100.0, "toggle": 95.0}


@dataclass(frozen=True, order=True)
class Point:
    """A place in the source. The instances of a module share it."""

    kind: str
    path: Path
    line: int
    column: int
    label: str

    def text(self) -> str:
        """What a waiver matches: the bit of a signal, or the arm and its line of source."""
        if self.kind == "toggle":
            return self.label
        return f"{self.label}: {self.path.read_text().splitlines()[self.line - 1].strip()}"


@dataclass(frozen=True)
class Waiver:
    """Points that no stimulus can reach, and why."""

    kind: str
    file: str
    match: str
    reason: str

    def covers(self, point: Point) -> bool:
        return (
            point.kind == self.kind
            and re.fullmatch(self.file, point.path.stem) is not None
            and re.fullmatch(self.match, point.text()) is not None
        )


def read_counts(files: list[Path]) -> Counter[Point]:
    """Adds up Verilator's coverage files."""
    counts: Counter[Point] = Counter()
    for file in files:
        for record, count in re.findall(r"^C '(.*)' (\d+)$", file.read_text(), re.MULTILINE):
            fields = dict(field.split("\x02") for field in record.split("\x01")[1:])
            kind = fields["page"].split("/")[0].removeprefix("v_")
            point = Point(kind, Path(fields["f"]), int(fields["l"]), int(fields["n"]), fields["o"])
            counts[point] += int(count)
    return counts


def list_missed(points: list[Point]) -> None:
    bits: defaultdict[str, list[str]] = defaultdict(list)
    for point in sorted(points):
        if point.kind == "toggle":
            signal, _, bit = point.label.partition("[")
            bits[f"{point.path.name}: {signal}"].append(bit.rstrip("]"))
        else:
            print(f"  {point.path.name}:{point.line}: {point.text()}")
    for signal, missed in bits.items():
        print(f"  {signal} {' '.join(sorted(missed, key=lambda bit: (len(bit), bit)))}")


def report(kind: str, counts: Counter[Point], waivers: list[Waiver], verbose: bool) -> bool:
    """Prints the figure of one kind, and returns whether it meets its goal."""
    points = [point for point in counts if point.kind == kind]
    unhit = [point for point in points if counts[point] == 0]
    missed = [point for point in unhit if not any(waiver.covers(point) for waiver in waivers)]
    hit = len(points) - len(unhit)
    percent = 100 * hit / max(hit + len(missed), 1)
    print(
        f"{kind:<7}{percent:6.2f}%  {hit} of {len(points)} points hit, "
        f"{len(unhit) - len(missed)} waived, {len(missed)} missed (goal {GOALS[kind]:.0f}%)"
    )
    if verbose or percent < GOALS[kind]:
        list_missed(missed)
    return percent >= GOALS[kind]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="what coverage_run wrote")
    parser.add_argument("--missed", action="store_true", help="lists every missed point")
    arguments = parser.parse_args()

    counts = read_counts(arguments.files)
    document = tomllib.loads((ROOT / "tb/coverage/waivers.toml").read_text())
    waivers = [Waiver(**entry) for entry in document["waiver"]]
    met = [report(kind, counts, waivers, arguments.missed) for kind in GOALS]

    unhit = [point for point, count in counts.items() if count == 0]
    stale = [waiver for waiver in waivers if not any(map(waiver.covers, unhit))]
    for waiver in stale:
        print(f"this waiver excuses nothing: {waiver.file}: {waiver.match}")
    return 0 if all(met) and not stale else 1


if __name__ == "__main__":
    sys.exit(main())
