"""What `verify` asks of a family. Nothing here imports an encoding or a search."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from puzzlesat.arguments import flag
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.formats.readers.documents import Document, Manner
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.options import OPTIONS, ProblemOptions
from puzzlesat.problems.events import Event
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Design
from puzzlesat.problems.specs import Problem, parse_problem
from puzzlesat.report import Report
from puzzlesat.verifier.places import counted
from puzzlesat.verifier.violation import Violation

MOST_NOTES_SHOWN = 10
# A problem of any other kind, or none at all, is checked as a design.
_FOLDERS = {Jugs: "jugs", Event: "events"}
_NEEDED = {
    "resolvable": "the design's sizes, as in --as design:2-9-3-2",
    "simple": "the design's sizes, as in --as design:2-7-3-2",
    "blocks": "a covering or a packing, as in --as covering:10-3-2",
}


@dataclass(frozen=True)
class Questions:
    """The options of `verify` that are no part of the problem."""

    manner: Manner = field(default_factory=Manner)
    automorphisms: bool = False
    compare: PathLike | Design | None = None
    people: Mapping[str, Any] = field(default_factory=dict)  # --names, --apart and the like


class Checker(Protocol):
    """A family's `checking.py` sets `CHECKER` to such a class, built from problem and questions."""

    def on_value(self, solution: object) -> Report: ...

    def on_file(self, document: Document) -> Iterator[Report]: ...


def checker_for(problem: Problem | None, questions: Questions) -> Checker:
    folder = next((name for kind, name in _FOLDERS.items() if isinstance(problem, kind)), "designs")
    if questions.people and not isinstance(problem, Event):
        raise InputError(f"verify takes {flag(next(iter(questions.people)))} only with --as event")
    module = importlib.import_module(f"{__package__}.{folder}.checking")
    checker: Checker = module.CHECKER(problem, questions)
    return checker


def stated_problem(document: Document | None, options: ProblemOptions) -> Problem | None:
    """The problem that the file itself names, when the user names none."""
    if stated := document and document.stated_problem():
        return parse_problem(stated, **options)
    if given := [key for key, value in options.items() if value is not None and value is not False]:
        if "events" in OPTIONS[given[0]].families:
            return parse_problem(Event(), **options)
        needed = _NEEDED.get(given[0], "the jugs' capacities, as in --as jugs:8,5,3")
        raise InputError(f"{flag(given[0])} needs {needed}")
    return None


def damage(disagreements: Sequence[str]) -> list[Violation]:
    return [Violation("damaged-row", message) for message in disagreements]


def as_read(report: Report, read_as: str, ledger: Ledger) -> Report:
    """The report, with how its file was read and what was left out."""
    notes = ledger.notes[:MOST_NOTES_SHOWN]
    if more := len(ledger.notes) - len(notes):
        notes.append(f"skipped {counted(more, 'more line')}")
    return replace(report, read_as=read_as, notes=(*report.notes, *notes))
