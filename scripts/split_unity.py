#!/usr/bin/env python3
"""Writes BUILD_DIR/tidy/compile_commands.json, with a command for each source of a unity build."""

import json
import re
from pathlib import Path

from signoff import tools


def split(entry: dict[str, str]) -> list[dict[str, str]]:
    unity = Path(entry["file"])
    if unity.parent.name != "Unity":
        return [entry]
    sources = re.findall(r'^#include "(.+)"$', unity.read_text(), re.M)
    return [{**entry, "file": source, "command": entry["command"].replace(str(unity), source)}
            for source in sources]


def main() -> None:
    build_dir = tools.parser(__doc__).parse_args().build_dir
    entries = json.loads((build_dir / "compile_commands.json").read_text())
    (build_dir / "tidy").mkdir(exist_ok=True)
    (build_dir / "tidy/compile_commands.json").write_text(
        json.dumps([each for entry in entries for each in split(entry)]))


if __name__ == "__main__":
    main()
