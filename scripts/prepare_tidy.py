#!/usr/bin/env python3
"""Writes BUILD_DIR/tidy/compile_commands.json, for clang-tidy.

Each source of a unity build gets a command of its own, and all share one precompiled header of
the libraries, which would otherwise take most of the time.
"""

import json
import re
import shlex
import subprocess
from pathlib import Path

from signoff import tools

LIBRARY_HEADERS = ("Eigen/Core", "chrono", "filesystem", "fmt/format.h", "fstream", "gmock/gmock.h",
                   "nlohmann/json.hpp", "random", "ranges", "regex")
OWN_PRECOMPILED_HEADER = re.compile(r" -Winvalid-pch| -include \S+/cmake_pch\.hxx")


def sources_of(file: Path) -> list[str]:
    if file.parent.name != "Unity":
        return [str(file)]
    return re.findall(r'^#include "(.+)"$', file.read_text(), re.M)


def precompile(command: str, folder: Path) -> str:
    """Takes the options of a command that uses every library. Returns those that use the result."""
    compiler, *words = shlex.split(OWN_PRECOMPILED_HEADER.sub("", command))
    runtime = subprocess.check_output([compiler, "-print-libgcc-file-name"], text=True)
    standard_library = f"--gcc-install-dir={Path(runtime.strip()).parent}"
    header, compiled = folder / "libraries.h", folder / "libraries.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in LIBRARY_HEADERS))
    subprocess.run(["clang++-22", *words[:words.index("-o")], standard_library, "-w",
                    "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", compiled],
                   check=True)
    # The sources differ in options that these headers do not depend on.
    return shlex.join(
        [standard_library, "-include-pch", str(compiled), "-Xclang", "-fno-validate-pch"])


def main() -> None:
    build_dir = tools.parser(__doc__).parse_args().build_dir.resolve()
    entries = json.loads((build_dir / "compile_commands.json").read_text())
    folder = build_dir / "tidy"
    folder.mkdir(exist_ok=True)
    with_all = next(entry for entry in entries if entry["file"].endswith("/cosim/bus_test.cpp"))
    options = precompile(with_all["command"], folder)

    commands = []
    for entry in entries:
        command = OWN_PRECOMPILED_HEADER.sub("", entry["command"])
        # A library's header may use what such a source goes without.
        if "-fno-exceptions" not in command:
            command += f" {options}"
        commands += [{**entry, "file": source, "command": command.replace(entry["file"], source)}
                     for source in sources_of(Path(entry["file"]))]
    (folder / "compile_commands.json").write_text(json.dumps(commands))


if __name__ == "__main__":
    main()
