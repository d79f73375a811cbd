"""Enumerating and counting, beside clasp and clingo."""

import sys
import tempfile
from pathlib import Path

import formulas
from harness import Measured, peer, puzzlesat, run, table, write_result

LIMIT = 120
MODELS = 30_000
COPIES = 200_000
COMPLETE = ("enumerate golfers:4-2-5", "enumerate kirkman:15 --symmetry cyclic:3")


def in_turn(commands: list[list[str]], folder: Path) -> list[Measured]:
    turns = [[run(command, LIMIT, folder / "out") for command in commands] for _ in range(2)]
    return [fastest(list(runs)) for runs in zip(*turns, strict=True)]


def blocking(folder: Path) -> str:
    rows = []
    for name, models, clauses in (
        ("11 queens", 2680, formulas.queens(11)),
        ("random 3-SAT, 100 variables, 350 clauses", MODELS, formulas.random_3sat(100, 350)),
        ("Latin squares of order 5", MODELS, formulas.latin_squares(5)),
    ):
        path = formulas.write(folder / "f.cnf", clauses)
        words = f"enumerate {path} --limit {MODELS} --jobs 1"
        clasp = [sys.executable, "-m", "clingo", "--mode=clasp", str(MODELS), str(path)]
        runs = in_turn([puzzlesat(words), clasp], folder)
        rows.append([name, f"{models:,}", *(f"{each.seconds:.1f}" for each in runs)])
    return (
        "Nothing can be relabelled in a DIMACS file, so every model comes from the solver. Seconds "
        "on one core to write the models to a file, the faster of two runs in turn. puzzlesat "
        "checks each model against the clauses.\n\n"
        + table(["Formula", "Models", "puzzlesat", "clasp"], rows)
    )


def copies(folder: Path) -> str:
    ours = puzzlesat(f"enumerate golfers:5-2-9 --limit {COPIES} --jobs 1 --json")
    runs = in_turn([ours, peer("clingo_enumerate", COPIES)], folder)
    names = ("puzzlesat, by renaming", "clingo, by search")
    rows = [[n, f"{r.seconds:.1f}", f"{r.peak_mb:.0f}"] for n, r in zip(names, runs, strict=True)]
    return (
        f"The first {COPIES:,} solutions of `golfers:5-2-9` on one core, written to a file. "
        "puzzlesat finds a few models, and then renames, verifies and writes them. So its time "
        "does not measure search, while clingo's does.\n\n"
        + table(["Program", "Seconds", "Peak MB"], rows)
    )


def model_counts(folder: Path) -> str:
    rows = []
    for name, clauses, variables in (
        ("25 random clauses on 28 of 400 variables", formulas.random_3sat(28, 25), 400),
        ("random 3-SAT, 60 variables, 200 clauses", formulas.random_3sat(60, 200), 0),
        ("11 queens", formulas.queens(11), 0),
    ):
        words = f"count {formulas.write(folder / 'f.cnf', clauses, variables)} --jobs 1"
        commands = puzzlesat(words), puzzlesat(f"{words} --solver minisat")
        runs = [run(command, 15) for command in commands]
        assert len({each.stdout for each in runs if each.code == 0}) == 1
        rows.append([name, *("> 15" if r.code is None else f"{r.seconds:.1f}" for r in runs)])
    return "Seconds for `count FILE` on one core.\n\n" + table(
        ["Formula", "With Ganak", "Without (`--solver minisat`)"], rows
    )


def scaling(folder: Path) -> str:
    rows = []
    for words in COMPLETE:
        seconds, listed = [], []
        for jobs in (1, 2):
            command = puzzlesat(f"{words} --json --jobs {jobs}")
            seconds.append(fastest([run(command, LIMIT, folder / "out") for _ in range(2)]).seconds)
            listed.append(sorted((folder / "out").read_bytes().splitlines()))
        assert listed[0] == listed[1]
        times = [f"{each:.1f}" for each in seconds]
        rows.append(
            [f"`{words}`", f"{len(listed[0]) - 1:,}", *times, f"{seconds[0] / seconds[1]:.2f}"]
        )
    return "Complete searches, best of two runs. Both settings give the same set.\n\n" + table(
        ["Command", "Solutions", "`--jobs 1`, s", "`--jobs 2`, s", "Speed-up"], rows
    )


def fastest(runs: list[Measured]) -> Measured:
    assert all(measured.code in (0, 10, 30) for measured in runs), runs  # clasp's are 10 and 30
    return min(runs, key=lambda measured: measured.seconds)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sections = {
            "The blocking loop": blocking(Path(folder)),
            "Renamed copies": copies(Path(folder)),
            "Counting a formula's models": model_counts(Path(folder)),
            "Two workers": scaling(Path(folder)),
        }
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    write_result("counting", "Enumerating and counting", body)


if __name__ == "__main__":
    main()
