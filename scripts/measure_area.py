#!/usr/bin/env python3
"""Synthesizes the chips that calibrate the area estimate, and records their sizes again."""

import json
from concurrent.futures import ThreadPoolExecutor

from signoff import tools
from synthesis import ice40
from synthesis.design import Design

RECORDS = tools.ROOT / "tests/chip/synthesized.jsonl"


def main() -> None:
    parser = tools.parser(__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the default is every chip")
    options = parser.parse_args()
    records = {record["name"]: record
               for record in map(json.loads, RECORDS.read_text().splitlines())}
    if unknown := set(options.names) - set(records):
        parser.error(f"{RECORDS} has no chip {min(unknown)}")
    folder = options.build_dir / "area"
    folder.mkdir(exist_ok=True)

    def measure(name: str) -> object:
        chip = folder / f"{name}.toml"
        chip.write_text("".join(f"{key} = {value}\n"
                                for key, value in records[name]["chip"].items()))
        design = Design(options.build_dir / "cascore", str(chip), folder)
        return ice40.cells(design)["logic_cells"]

    names = options.names or list(records)
    with ThreadPoolExecutor(options.jobs) as pool:
        for name, cells in zip(names, pool.map(measure, names)):
            print(f"{name}: {records[name]['logic_cells']} -> {cells} logic cells", flush=True)
            records[name]["logic_cells"] = cells
            RECORDS.write_text("".join(json.dumps(record) + "\n" for record in records.values()))


if __name__ == "__main__":
    main()
