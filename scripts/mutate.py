#!/usr/bin/env python3
"""Puts random faults into the RTL, one at a time, and counts those that the random cases find."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from signoff import tools
from signoff.bench import Bench
from signoff.mutant_models import build, flatten, is_void
from signoff.mutants import Mutant, draw

SURVIVORS = tools.ROOT / "tb/netlist/survivors"
LEAST_KILLED_PERCENT = 95
# These kill most mutants. The rest go into a model of their own, which runs faster.
FIRST_CASES = 40
# Mutants that were killed, and that the solver must therefore not call void.
CONTROLS = 10


def kill(bench: Bench, mutants: list[Mutant], cases: range, jobs: int) -> dict[Mutant, str]:
    """The mutants that fail a case, each with its mismatch."""
    print(f"{len(mutants)} mutants on {len(cases)} cases", flush=True)
    model = build(bench, mutants, jobs)
    with ThreadPoolExecutor(jobs) as pool:
        runs = pool.map(partial(bench.run, model, cases), [0, *(each.number for each in mutants)])
        passed, line = next(runs)
        print(f"without a mutant: {line}", flush=True)
        if not passed:
            pool.shutdown(cancel_futures=True)
            raise SystemExit(1)
        return {mutant: line for mutant, (passed, line) in zip(mutants, runs) if not passed}


def find_void(bench: Bench, living: list[Mutant], killed: list[Mutant], jobs: int) -> list[Mutant]:
    controls = killed[:CONTROLS]
    with ThreadPoolExecutor(jobs) as pool:
        asked = living + controls
        void = [mutant for mutant, same in zip(asked, pool.map(partial(is_void, bench), asked))
                if same]
    for mutant in set(void) & set(controls):
        raise SystemExit(f"mutant {mutant.number} was killed, yet is proved to change nothing")
    return void


def explained(seed: int) -> set[str]:
    """The names of the draw's survivors that have a reason on file."""
    return {entry["mutant"] for file in SURVIVORS.glob(f"seed_{seed}.toml")
            for entry in tomllib.loads(file.read_text())["survivors"]}


def report(mutants: list[Mutant], killed: dict[Mutant, str], void: list[Mutant],
           reasons: set[str], log: Path) -> bool:
    """Returns whether enough are killed, and every survivor is void or has a reason."""
    fates = killed | dict.fromkeys(void, "void")
    log.write_text("".join(f"{each.number}\t{each.place}\t{each.name}\t"
                           f"{fates.get(each, 'survives')}\n" for each in mutants))
    others = [mutant for mutant in mutants if mutant not in fates]
    for mutant in others:
        verdict = "survives" if mutant.name in reasons else "UNEXPLAINED"
        print(f"{verdict}: mutant {mutant.number}, {mutant.place}\n  {mutant.name}")
    names = {mutant.name for mutant in others}
    for name in reasons - names:
        print(f"note: this mutant has a reason on file, and needs none in this run\n  {name}")
    print(f"{len(killed)} of {len(mutants)} mutants killed ({len(killed) / len(mutants):.1%}); "
          f"see {log}\nsurvivors: {len(void)} void, {len(names & reasons)} explained, "
          f"{len(names - reasons)} unexplained")
    return names <= reasons and 100 * len(killed) >= LEAST_KILLED_PERCENT * len(mutants)


def main() -> None:
    parser = tools.parser(__doc__)
    parser.add_argument("--mutants", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1, help="of the draw")
    parser.add_argument("--cases", type=int, default=700, help="that a survivor has passed")
    options = parser.parse_args()

    bench = Bench(options.build_dir, "mutants")
    mutants = draw(flatten(bench), options.mutants, options.seed)
    killed = kill(bench, mutants, range(min(FIRST_CASES, options.cases)), options.jobs)
    living = [mutant for mutant in mutants if mutant not in killed]
    void = find_void(bench, living, list(killed), options.jobs)
    killed |= kill(Bench(options.build_dir, "hardy_mutants"),
                   [mutant for mutant in living if mutant not in void],
                   range(FIRST_CASES, max(FIRST_CASES, options.cases)), options.jobs)
    passed = report(mutants, killed, void, explained(options.seed), bench.folder / "fates.txt")
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
