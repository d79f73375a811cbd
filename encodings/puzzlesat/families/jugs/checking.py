"""The verdict on a jug plan."""

from collections.abc import Iterator
from functools import cached_property

from puzzlesat.errors import InputError
from puzzlesat.families.checking import Questions, as_read
from puzzlesat.formats.readers.documents import Document
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Plan
from puzzlesat.problems.specs import command_words
from puzzlesat.report import Report
from puzzlesat.verifier.jugs import plan_violations
from puzzlesat.verifier.places import counted
from puzzlesat.verifier.steps import fewest_moves, replay
from puzzlesat.verifier.violation import Violation


class PlanChecker:
    def __init__(self, jugs: Jugs, questions: Questions) -> None:
        layout, fields, _, self._pattern = questions.manner
        if layout or fields or questions.automorphisms or questions.compare:
            raise InputError("--layout, --fields, --automorphisms and --compare are not for jugs")
        self.jugs = jugs

    def on_value(self, solution: object) -> Report:
        if not isinstance(solution, Plan):
            raise InputError(f"cannot verify a {type(solution).__name__} as {self.jugs}")
        return self._report(solution, list(plan_violations(self.jugs, solution)))

    def on_file(self, document: Document) -> Iterator[Report]:
        for written in document.plans(self.jugs, self._pattern):
            plan, broken = replay(self.jugs, written.start, written.steps)
            report = self._report(plan, [*written.contradictions, *broken])
            yield as_read(report, written.read_as, written.ledger)

    @cached_property
    def _shortest(self) -> int | None:
        return None if self.jugs.goal is None else fewest_moves(self.jugs)

    def _report(self, plan: Plan, violations: list[Violation]) -> Report:
        jugs, shortest = self.jugs, self._shortest
        notes = []
        if jugs.goal is None:
            notes.append("no goal was given, so only the moves were checked")
        elif shortest == len(plan.moves) and not violations:
            notes.append("no plan is shorter")
        elif shortest is not None:
            notes.append(f"the shortest plan takes {counted(shortest, 'move')}")
        uses_tap = any(None in (move.source, move.target) for move in plan.moves)
        if violations and uses_tap and not jugs.tap:
            notes.append("--tap allows filling and emptying, and --drain allows emptying")
        what = f"a plan of {counted(len(plan.moves), 'move')} for {command_words(jugs)}"
        return Report(
            plan, tuple(violations), what, notes=tuple(notes), shortest=shortest, _jugs=jugs
        )


CHECKER = PlanChecker
