"""One bounded attempt at each open cell: one round more than the most known.

The argument is the minutes for all cells together, 15 by default.
"""

import sys
from collections import Counter

from best_known import MOST_ROUNDS, OPEN
from harness import RESULTS, save_base_blocks, table, write_result

import puzzlesat
from puzzlesat.formats.writers import csv_lines
from puzzlesat.symmetry.action import Permutation, parse_action, point_orbits


def orbit_lengths(generators: tuple[Permutation, ...]) -> str:
    """As 7^2 1^3, for two orbits of 7 and three of 1."""
    lengths = Counter(map(len, point_orbits(generators, len(generators[0]))))
    return " ".join(f"{length}^{times}" for length, times in sorted(lengths.items(), reverse=True))


def saved(answer: puzzlesat.Answer) -> str:
    group = next(attempt.group for attempt in answer.actions if attempt.outcome == "solved")
    return f"**found** under {group}: {save_base_blocks(str(answer.problem))}"


def main(minutes: float) -> None:
    seconds, summary = 60 * minutes / len(OPEN), []
    records = [["problem", "group", "player orbits", "round orbits", "outcome", "conflicts"]]
    for groups, size in OPEN:
        problem = puzzlesat.Golfers(groups, size, MOST_ROUNDS[groups, size] + 1)
        answer = puzzlesat.solve(problem, timeout=seconds)
        # Actions on longer schedules are tried too, but their failure says less about this one.
        # Nor does a refuted array rule out its action.
        tried = [a for a in answer.actions if a.rounds == problem.rounds and "array" not in a.group]
        for attempt in tried:
            action = parse_action(attempt.symmetry, problem.players, problem.rounds)
            orbits = map(orbit_lengths, (action.players, action.rounds))
            records.append(
                [str(problem), attempt.group, *orbits, attempt.outcome, attempt.conflicts]
            )
        outcomes = Counter(attempt.outcome for attempt in tried)
        verdict = saved(answer) if answer.solution else answer.status
        summary.append([f"`{problem}`", verdict, outcomes["refuted"], outcomes["undecided"]])
        print(*summary[-1], flush=True)
    (RESULTS / "open-cells.csv").write_text(csv_lines(records))
    write_result(
        "open-cells",
        "Open cells of the social golfer table",
        "Each problem has one round more than the most that we know to be published; "
        "[best_known.py](../benchmarks/best_known.py) has that table and its sources. We have not "
        "searched the literature beyond them. A schedule that was found is checked with "
        "`puzzlesat verify FILE --as PROBLEM`, and its file gives the command that finds it.\n\n"
        f"Each row is `puzzlesat solve PROBLEM --timeout {seconds:g} --json --actions`, which also "
        "prints each action in the form that `--symmetry` takes. A refuted action has no schedule "
        "with exactly that action on players and rounds. That says nothing about other schedules. "
        "[open-cells.csv](open-cells.csv) lists each action by its group and orbit lengths.\n\n"
        + table(["Problem", "Answer", "Actions refuted", "Undecided"], summary),
    )


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 15)
