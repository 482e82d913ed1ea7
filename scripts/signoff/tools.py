"""Runs Yosys on the RTL, and other tools beside it."""

import argparse
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def parser(description: str | None) -> argparse.ArgumentParser:
    """The options that every script takes."""
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--build-dir", type=lambda text: Path(text).resolve(),
                         default=ROOT / "build")
    options.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    return options


def run(command: Sequence[str | Path], folder: Path, timeout: float = 3600) -> str:
    """Returns what a tool prints. If the tool fails, so does the script."""
    done = subprocess.run(command, cwd=folder, text=True, timeout=timeout, check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise SystemExit(f"{done.stdout[-4000:]}\n{command[0]} failed in {folder}")
    return done.stdout


def workspace(folder: Path) -> Path:
    """Makes a folder from which the sources have short paths, without spaces for Yosys to split."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("rtl", "systemc", "tb"):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(ROOT / name)
    return folder


def read_rtl(options: Sequence[str]) -> str:
    """The Yosys command that reads the core, in a workspace."""
    listed = (ROOT / "rtl/files.f").read_text().split()
    files = [f"rtl/{name}" for name in listed if not name.startswith("+")]
    return " ".join(["read_verilog -sv -noautowire -Irtl/generated", *options, *files])


def yosys(commands: Sequence[str], folder: Path, name: str) -> None:
    """Runs commands in a workspace, and leaves them there as NAME.ys."""
    (folder / f"{name}.ys").write_text("\n".join([*commands, ""]))
    run(["yosys", "-q", "-s", f"{name}.ys"], folder)
