#!/usr/bin/env python3
"""Synthesizes chips, and records the figures in BUILD_DIR/synth/summary.json."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from signoff import tools
from synthesis import counts, ice40, osu018
from synthesis.design import Design

FLOWS = {"ice40": ice40.board, "ecp5": counts.ecp5, "xilinx": counts.xilinx,
         "osu018": osu018.standard_cells, "cells": ice40.cells}
USUAL_FLOWS = ["ice40", "ecp5", "xilinx", "osu018"]


def main() -> None:
    parser = tools.parser(__doc__)
    parser.add_argument("chips", nargs="+", metavar="CHIP", help="a named chip or a chip file")
    parser.add_argument("--only", action="append", choices=FLOWS,
                        help=f"the default is {', '.join(USUAL_FLOWS)}")
    options = parser.parse_args()
    if len({Path(chip).stem for chip in options.chips}) < len(options.chips):
        parser.error("each chip needs a name of its own")

    folder = options.build_dir / "synth"
    designs = [Design(options.build_dir / "cascore", chip, folder) for chip in options.chips]
    path = folder / "summary.json"
    summary = json.loads(path.read_text()) if path.exists() else {}
    for design in designs:
        # Earlier figures stay only if they are of the same sources.
        if summary.get(design.name, {}).get("sources") != design.digest():
            summary[design.name] = {"sources": design.digest(), "parameters": design.parameters}

    failed = False
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = {pool.submit(FLOWS[flow], design): (design.name, flow)
                for design in designs for flow in dict.fromkeys(options.only or USUAL_FLOWS)}
        for run in as_completed(runs):
            chip, flow = runs[run]
            figures = summary[chip][flow] = run.result()
            failed |= "failed" in figures
            print(f"{chip} {flow}:", ", ".join(f"{key} {value}" for key, value in figures.items()),
                  flush=True)
            path.write_text(json.dumps(summary, indent=2) + "\n")
    raise SystemExit(1 if failed else 0)


if __name__ == "__main__":
    main()
