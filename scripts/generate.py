#!/usr/bin/env python3
"""Writes the files that follow from rtl/description.toml, or checks that they are current."""

import argparse
import sys
from pathlib import Path

from generator import cpp, manual, systemverilog
from generator.description import read_description

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a stale file")
    arguments = parser.parse_args()

    description = read_description(ROOT / "rtl/description.toml")
    files = {
        "rtl/generated/cascore_chip.svh": systemverilog.chip_header(description),
        "rtl/generated/cascore_registers.sv": systemverilog.register_file(description),
        "sw/chip/generated/description.h": cpp.chip_header(description),
        "sw/learn/generated/codes.h": cpp.learner_header(description),
        "docs/registers.md": manual.page(description),
    }
    stale = [
        name
        for name, text in files.items()
        if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text
    ]
    for name in stale:
        if arguments.check:
            print(f"{name} does not match rtl/description.toml; run `make generate`")
        else:
            (ROOT / name).write_text(files[name], encoding="utf-8")
    return 1 if arguments.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
