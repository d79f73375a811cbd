"""Runs the suite `table`, and asks for the most rounds of some cells. Takes 15 minutes."""

import json
import re
import tempfile
from pathlib import Path

from best_known import LARGER_MOST_ROUNDS, MOST_ROUNDS
from harness import RESULTS, ROOT, puzzlesat, run, save_base_blocks, table, write_result

from puzzlesat import bench, parse_problem

KNOWN = MOST_ROUNDS | LARGER_MOST_ROUNDS
OPEN_REQUESTS = ("50-4", "9-4", "12-6", "13-9", "14-9", "15-3", "20-7")
PATIENCE = (2, 15)
METHOD = """\
`puzzlesat bench instances/suites/table.toml` makes the runs of the first four sections:
`solve` with default options, two workers and 60 s, without the start of Python.
[golfer-table.csv](golfer-table.csv) holds them. A cell gives the rounds and the time.
[best_known.py](../benchmarks/best_known.py) names the sources of the tables, which we have at
second hand."""
LONGER = """\
The table is one survey, which we read at second hand, and it is a weak baseline. Textbook
constructions match two of these: the table's own 10-9-5, transposed, gives 10-5-10, and an affine
plane without its origin gives 18-8-12. The other 18 come from nine finds, since an array also
serves less a line: 10-8-8, 12-9-9, 14-10-10 and 15-10-11 give 13 cells between them. They may well
be known; we have not searched the literature. Nor do we claim that a cell is at its maximum.
Each file holds base blocks and the command that found them, and `puzzlesat verify` checks it."""


HARDEST = """\
The cells that are not found, those that are found as a resolvable GDD, and the Kirkman system on 69
players. A GDD's holes are the players who never meet. "Not found" says nothing about existence:
the tables have a schedule for each."""


def grid(known, seconds):
    def cell(groups, size):
        if (groups, size) not in known:
            return ""
        rounds = known[groups, size]
        time = seconds.get((groups, size, rounds))
        return f"{rounds}: **not found**" if time is None else f"{rounds}: {time:.1f} s"

    rows, sizes = (sorted({sizes[side] for sizes in known}) for side in (0, 1))
    found = sum((*sizes, rounds) in seconds for sizes, rounds in known.items())
    cells = table(["Groups \\ size", *sizes], [[g, *(cell(g, s) for s in sizes)] for g in rows])
    return f"{found} of {len(known)} cells are found.\n\n{cells}"


def longer(seconds):
    rows = []
    for groups, size, rounds in sorted(seconds):
        if rounds > KNOWN.get((groups, size), rounds):
            problem = f"golfers:{groups}-{size}-{rounds}"
            rows.append([f"`{problem}`", KNOWN[groups, size], save_base_blocks(problem)])
    return f"{len(rows)} cells. {LONGER}\n\n{table(['Problem', 'Table', 'File'], rows)}"


def hardest(records):
    rows = []
    for record in records:
        rules = parse_problem(record.problem).rules
        if record.status == "sat" and "gdd:" not in record.message and rules.groups <= 20:
            continue
        hole = rules.players - rules.rounds * (rules.size - 1)
        is_gdd = hole > 1 and rules.players % hole == 0 and hole < rules.size
        tried = re.search(r"\((.*)\)", record.message)
        outcome = f"**not found**: {tried[1] if tried else 'no run ended'}"
        if record.status == "sat":
            outcome = "found" + " as a GDD" * ("gdd:" in record.message)
        kind = f"{hole}^{rules.players // hole}" if is_gdd else ""
        rows.append([f"`{record.problem}`", kind, f"{record.seconds:.1f}", outcome])
    return f"{HARDEST}\n\n{table(['Problem', 'Type of the GDD', 'Seconds', 'Outcome'], rows)}"


def most_rounds():
    def rounds(sizes, limit):
        answer = json.loads(
            run(puzzlesat(f"solve golfers:{sizes} --timeout {limit} --json"), 90).stdout
        )
        return len(answer["solution"]["rounds"]) if answer["solution"] else 0

    rows = [
        [f"`golfers:{sizes}`", KNOWN.get(tuple(map(int, sizes.split("-"))), "")]
        + [rounds(sizes, limit) for limit in PATIENCE]
        for sizes in OPEN_REQUESTS
    ]
    header = ["Problem", "Table", *(f"`--timeout {limit}`" for limit in PATIENCE)]
    return f"The rounds that `puzzlesat solve PROBLEM` returns.\n\n{table(header, rows)}"


def main(folder):
    output = Path(folder, "golfer-table.csv")
    seconds, records = {}, bench(ROOT / "instances/suites/table.toml", output=output).records
    for record in records:
        assert record.status in ("sat", "undecided"), record
        if record.status == "sat":
            problem = parse_problem(record.problem)
            seconds[problem.groups, problem.size, problem.rounds] = record.seconds
    sections = {
        "Up to 10 groups": grid(MOST_ROUNDS, seconds),
        "11 to 20 groups, up to 150 players": grid(LARGER_MOST_ROUNDS, seconds),
        "The hardest cells": hardest(records),
        "Longer than in the tables": longer(seconds),
        "Without a round count": most_rounds(),
    }
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    (RESULTS / output.name).write_bytes(output.read_bytes())
    write_result("golfer-table", "The social golfer tables", f"{METHOD}\n\n{body}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:  # or bench would go on from the old records
        main(empty)
