#!/usr/bin/python3
"""Sets cascore beside scikit-learn on a suite of tables, in one run and on one core.

The suite is a CSV file. Each row has a `name`, the `train` and `test` files, and the `options` of
`cascore train`. It may list a peer's test error under `mlp` or `lightgbm`.
"""

import argparse
import csv
import json
import os
import shlex
import subprocess
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

LARGE_TABLES = ("satimage", "optdigits", "pendigits", "dna", "thyroid")
LEARNERS = {
    "fixed": "--engine fixed",
    "float": "--engine float",
    "pool": "--set descent=pool --engine fixed",
}


@dataclass
class Result:
    """Means over the seeds. The work is in millions of weights times rows presented."""

    error: float
    seconds: float = 0
    neurons: float = 0
    work: float = 0


Rows = tuple[Any, Any]
Results = dict[str, dict[str, Result]]


def read_rows(path: Path, classifies: bool) -> Rows:
    """The inputs and the target of a CSV table of numbers, or of a FANN file."""
    if path.suffix == ".csv":
        cells = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1)
        return cells[:, :-1].astype(float), cells[:, -1].astype(str if classifies else float)
    numbers = np.array(path.read_text().split(), dtype=float)
    rows, inputs = numbers[:2].astype(int)
    cells = numbers[3:].reshape(rows, -1)
    return cells[:, :inputs], cells[:, inputs:].argmax(axis=1) if classifies else cells[:, inputs]


def run_peer(make: Callable[[int], Any], train: Rows, test: Rows, seeds: int) -> Result:
    errors, seconds = [], []
    for seed in range(1, seeds + 1):
        model = make_pipeline(StandardScaler(), make(seed))
        start = time.perf_counter()
        model.fit(*train)
        seconds.append(time.perf_counter() - start)
        answers = model.predict(test[0])
        errors.append(
            np.sqrt(np.mean((answers - test[1]) ** 2))
            if test[1].dtype == float
            else np.mean(answers != test[1])
        )
    return Result(mean(errors), mean(seconds))


def run_peers(table: dict[str, str], folder: Path, seeds: int) -> dict[str, Result]:
    classifies = "classify" in table["options"]
    train, test = (read_rows(folder / table[part], classifies) for part in ("train", "test"))

    def linear(_: int) -> Any:
        return LogisticRegression(max_iter=1000) if classifies else Ridge()

    def mlp(seed: int) -> Any:
        if classifies:
            return MLPClassifier(random_state=seed)
        regressor = MLPRegressor(random_state=seed)
        return TransformedTargetRegressor(regressor, transformer=StandardScaler())

    return {"linear": run_peer(linear, train, test, 1), "MLP": run_peer(mlp, train, test, seeds)}


def run_cascore(command: list[str]) -> Result:
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    runs = [json.loads(line) for line in printed.splitlines()]
    keys = ("test_error", "seconds", "hidden", "work")
    error, seconds, neurons, work = (mean(run.get(key, 0) for run in runs) for key in keys)
    return Result(error, seconds, neurons, work / 1e6)


def measure(table: dict[str, str], arguments: argparse.Namespace) -> dict[str, Result]:
    folder = arguments.suite.parent
    command = [arguments.program, "train", folder / table["train"], "--test"]
    command += [folder / table["test"], "--runs", str(arguments.seeds), "--jobs", "1", "--json"]
    results = {
        learner: run_cascore(command + shlex.split(f"{table['options']} {options}"))
        for learner, options in LEARNERS.items()
    }
    listed = {f"listed {peer}": table.get(peer) for peer in ("mlp", "lightgbm")}
    results |= run_peers(table, folder, arguments.seeds)
    return results | {name: Result(float(error)) for name, error in listed.items() if error}


def print_line(*cells: str | float) -> None:
    texts = [cell if isinstance(cell, str) else f"{cell:.4g}" for cell in cells]
    print(f"{texts[0]:24}" + "".join(f"{text:>16}" for text in texts[1:]))


def print_errors(results: Results) -> None:
    learners = list(next(iter(results.values())))
    print_line("test error", *learners)
    for name, row in results.items():
        print_line(name, *(result.error for result in row.values()))
    for peer in filter(learners.__contains__, ("MLP", "listed mlp")):
        ratios = [
            [row[learner].error / row[peer].error for row in results.values()]
            for learner in learners
        ]
        print_line(f"over {peer}: mean", *map(geometric_mean, ratios))
        print_line(f"over {peer}: worst", *map(max, ratios))


def print_costs(results: Results) -> None:
    print_line("on fixed", "neurons", "work, millions", "seconds", "MLP's seconds", "times as fast")
    costs = {}
    for name, row in results.items():
        ours, theirs = row["fixed"], row["MLP"].seconds
        costs[name] = (ours.work, ours.seconds, theirs, theirs / ours.seconds)
        print_line(name, ours.neurons, *costs[name])
    if all(name in costs for name in LARGE_TABLES):
        columns = zip(*(costs[name] for name in LARGE_TABLES))
        print_line("the five large: mean", "", *map(geometric_mean, columns))


def main() -> None:
    data = os.environ.get("CASCORE_DATA")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built cascore")
    parser.add_argument("--suite", type=Path, default=data and Path(data, "suite.csv"))
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    if not arguments.suite:
        print("Without CASCORE_DATA or --suite, the suite is left out.")
        return

    # The default MLP stops after 200 epochs, and says so each time.
    warnings.simplefilter("ignore", ConvergenceWarning)
    with arguments.suite.open(newline="") as file, threadpool_limits(1):
        results = {table["name"]: measure(table, arguments) for table in csv.DictReader(file)}
    print("Means across tables are geometric.\n")
    print_errors(results)
    print()
    print_costs(results)


if __name__ == "__main__":
    main()
