"""The verdict on a design, and its symmetry."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from puzzlesat.errors import InputError
from puzzlesat.families.checking import Questions, as_read, damage
from puzzlesat.formats.readers.documents import Document, Manner, make_hints
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Plan,
    Player,
    Schedule,
    groups_of,
    players_of,
)
from puzzlesat.report import Report
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.symmetry.structure import Structure
from puzzlesat.verifier.descriptions import description, pair_summary
from puzzlesat.verifier.designs import Inspection
from puzzlesat.verifier.places import Places
from puzzlesat.verifier.violation import Violation


class DesignChecker:
    def __init__(self, problem: DesignProblem | None, questions: Questions) -> None:
        self.problem, self.questions = problem, questions
        self.hints = make_hints(questions.manner, problem)
        other = questions.compare
        if isinstance(other, str | os.PathLike):
            # The problem that it names tells a design of large blocks from a list of rounds.
            stated = (document := Document(other)).stated_problem()
            known = stated if isinstance(stated, DesignProblem) else None
            other = document.only_design(make_hints(Manner(), known)).design
        self.other = other

    def on_value(self, solution: object) -> Report:
        if isinstance(solution, Plan):
            raise InputError("a jug plan needs its puzzle, such as jugs:8,5,3")
        if not isinstance(solution, Design):
            wanted = self.problem or "a design"
            raise InputError(f"cannot verify a {type(solution).__name__} as {wanted}")
        return self._with_symmetry(self._report(solution, Places(), []), solution)

    def on_file(self, document: Document) -> Iterator[Report]:
        for found in document.designs(self.hints):
            report = self._report(found.design, found.places, damage(found.disagreements))
            yield self._with_symmetry(as_read(report, found.read_as, found.ledger), found.design)

    def _report(self, design: Design, places: Places, damaged: list[Violation]) -> Report:
        inspection = Inspection(design, places, self.problem)
        violations = (*damaged, *inspection.violations())
        notes = (pair_summary(inspection),) if inspection.players else ()
        return Report(design, violations, description(inspection, not violations), notes=notes)

    def _with_symmetry(self, report: Report, design: Design) -> Report:
        if self.questions.automorphisms and report.valid:
            players = _everyone(design, self.problem.rules.players if self.problem else 0)
            order = DesignGraph(design, players).automorphism_count()
            report = replace(report, automorphisms=order, **Structure.of(design, players).facts())
        if (other := self.other) is None:
            return report
        if {type(design), type(other)} == {Schedule, BlockSystem}:
            design, other = (BlockSystem(tuple(groups_of(each))) for each in (design, other))
            note = "only one of the two designs has rounds, so their blocks were compared"
            report = replace(report, notes=(*report.notes, note))
        renaming = DesignGraph(design).renaming_to(DesignGraph(other))
        return replace(report, isomorphic=renaming is not None, renaming=renaming)


def _everyone(design: Design, total: int) -> list[Player]:
    """With those whom a packing leaves in no block: the missing numbers, or else new names."""
    seated = players_of(design)
    first = int(0 not in seated)
    if {*seated} <= {*(numbers := range(first, first + max(total, len(seated))))}:
        return list(numbers)
    unused = (name for n in count(1) if (name := f"unused{n}") not in seated)
    return [*seated, *islice(unused, max(0, total - len(seated)))]


CHECKER = DesignChecker
