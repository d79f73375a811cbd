"""Check a solution from anywhere."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Unpack

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.families.checking import MOST_NOTES_SHOWN, Questions, checker_for, stated_problem
from puzzlesat.files import PathLike
from puzzlesat.formats.readers.documents import Document, Manner
from puzzlesat.options import PeopleOptions, checked_options, problem_options
from puzzlesat.problems.solutions import Design, Solution, normalised
from puzzlesat.problems.specs import ProblemLike, parse_problem
from puzzlesat.report import Report
from puzzlesat.verifier.violation import Violation

__all__ = ["Report", "verify"]


def verify(
    source: PathLike | Solution,
    problem: ProblemLike | None = None,
    *,
    layout: str | None = None,
    fields: str | Sequence[str] | None = None,
    lines: str | None = None,
    pattern: str | None = None,
    show: Callable[[str], object] | None = None,
    automorphisms: bool = False,
    compare: PathLike | Design | None = None,
    timeout: float | None = None,
    **options: Unpack[PeopleOptions],
) -> Report:
    """Check a solution, or each solution in a file; "-" is standard input.

    A problem adds its sizes and completeness to the rules, and jug plans need one. A broken rule
    is in the report; input that cannot be read raises `InputError`, and `timeout` `TimeoutError`.
    `lines` and `pattern` say what to read. `show`, such as `print`, gets the file with its roles.
    """
    with Deadline(timeout).enforced() as deadline:
        checked = checked_options("verify", options)
        checked_options("solve", {"lines": lines, "pattern": pattern})  # as for --given
        if show is not None and not callable(show):
            raise InputError(f"show takes a function such as print, and not {show!r:.60}")
        of_problem = problem_options(checked)
        people = {key: value for key, value in checked.items() if key not in of_problem}
        wanted = None if problem is None else parse_problem(problem, **of_problem)
        document = Document(source, lines, show) if isinstance(source, str | os.PathLike) else None
        questions = Questions(
            Manner(layout, fields, lines, pattern), automorphisms, compare, people
        )
        checker = checker_for(wanted or stated_problem(document, of_problem), questions)
        reports = []
        for report in checker.on_file(document) if document else [checker.on_value(source)]:
            deadline.check()
            reports.append(report)
        return reports[0] if len(reports) == 1 else _combined(reports)


def _combined(parts: Sequence[Report]) -> Report:
    violations, notes = [], []
    first_seen: dict[object, int] = {}
    for number, part in enumerate(parts, 1):
        violations += [
            Violation(v.rule, f"solution {number}: {v.message}") for v in part.violations
        ]
        told = (note for note in part.notes if note.startswith(("skipped", "took")))
        notes += [f"solution {number}: {note}" for note in told]
        solution = part.solution
        key = normalised(solution) if isinstance(solution, Design) else solution
        if (first := first_seen.setdefault(key, number)) != number:
            violations.append(Violation("duplicate", f"solution {number} repeats solution {first}"))
    what = f"{len(parts):,} solutions, {sum(part.valid for part in parts):,} valid"
    what += f", {len(first_seen):,} different"
    kinds = Counter(part.description for part in parts if part.valid)
    summary = [f"{times:,} of them: {kind}" for kind, times in kinds.most_common(MOST_NOTES_SHOWN)]
    manners = list(dict.fromkeys(part.read_as for part in parts))
    read_as = (
        f"{len(parts):,} solutions, {'each' if len(manners) == 1 else 'the first'} of {manners[0]}"
    )
    shown = (*summary, *notes[:MOST_NOTES_SHOWN])
    return Report(None, tuple(violations), what, read_as, shown, tuple(parts), parts[0].shortest)
