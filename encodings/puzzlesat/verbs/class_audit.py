"""Whether an encoding keeps a solution of each isomorphism class, and has no broken one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from puzzlesat.deadline import Deadline
from puzzlesat.errors import TooLargeError
from puzzlesat.families.capabilities import Classifiable
from puzzlesat.families.family import Family
from puzzlesat.families.registry import pose
from puzzlesat.problems.solutions import Design, Solution
from puzzlesat.results import Audit
from puzzlesat.search.comparison import TOO_LOOSE, comparing, probe
from puzzlesat.search.cubes import Cube
from puzzlesat.search.diagnosis import last_rejected
from puzzlesat.search.settings import Settings
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.verbs.classes import classes_of
from puzzlesat.words import plural

_SECONDS_FOR_THE_CLASSES = 60  # unless the audit has a time limit
_MOST_BLOCKED_LITERALS = 10_000_000  # each solution that is listed leaves a clause


def class_judge(
    family: Family, solutions: list[Solution] | None, settings: Settings
) -> Callable[[], Audit]:
    """The task that gives the verdict. `solutions` are those of plain search, if it reached."""
    assert isinstance(family, Classifiable)
    judge = _Judge(family, settings.choice.seed)
    if solutions is not None:
        return partial(judge.by_members, solutions)
    left = settings.deadline.remaining
    deadline = Deadline(_SECONDS_FOR_THE_CLASSES if left == float("inf") else max(left / 2, 1e-3))
    try:
        usual = pose(family.problem, {}, "classify", deadline)
        assert isinstance(usual, Classifiable)
        found = classes_of(usual, replace(settings, deadline=deadline), None)
    except (TimeoutError, TooLargeError):
        return partial(judge.by_listing, [], False)
    return partial(judge.by_listing, [known.solution for known in found.classes], found.complete)


@dataclass(frozen=True)
class _Judge:
    family: Classifiable
    seed: int

    def by_members(self, solutions: list[Solution]) -> Audit:
        """Try each class's solutions on the formula."""
        recipe = self.family.recipe
        if broken := probe(recipe, solutions, self.seed)[0]:
            return self._verdict("too-loose", TOO_LOOSE, broken)
        classes = self._by_class(solutions).values()
        with comparing(Cube(recipe)) as formula:
            lost = [members for members in classes if all(map(formula.rejects, members))]
            if broken := formula.other_than(solutions):
                return self._verdict("too-loose", TOO_LOOSE, broken)
        if lost:
            witness, at_fault = last_rejected(recipe, lost[0])
            message = (
                f"too-strict: the formula loses {len(lost):,} of {plural(len(classes), 'class')}; "
                f"the family {at_fault!r} rejects the last solutions like this one"
            )
            return replace(self._verdict("too-strict", message, witness), family=at_fault)
        if not formula.is_decided:
            return self._verdict("unknown", "unknown: the solver gave up, and found no fault")
        return self._exact(len(classes), "plain search")

    def by_listing(self, known: list[Solution], are_all: bool) -> Audit:
        """List the formula's solutions, which symmetry breaking makes few."""
        recipe, classes = self.family.recipe, self._by_class(known)
        if broken := probe(recipe, known, self.seed)[0]:
            return self._verdict("too-loose", TOO_LOOSE, broken)
        if not (known or are_all):
            return self._verdict("unknown", "unknown: classify found no class to compare with")
        missing, listed = dict(classes), 0
        with comparing(Cube(recipe)) as formula:
            for listed, solution in enumerate(formula.listing(), 1):
                if not recipe.is_solution(solution):
                    return self._verdict("too-loose", TOO_LOOSE, solution)
                if missing:
                    missing.pop(self._key(solution), None)
                if listed * formula.decision_count > _MOST_BLOCKED_LITERALS:
                    formula.is_decided = False
                    break
        total = f"{'' if are_all else 'the first '}{plural(len(classes), 'class')}"
        if formula.is_decided and missing:
            message = f"too-strict: the formula loses {len(missing):,} of {total}, such as this one"
            return self._verdict("too-strict", message, next(iter(missing.values()))[0])
        if formula.is_decided and are_all:
            return self._exact(len(classes), "classify")
        reach = (
            "the formula's solutions were not all listed" if are_all else "classify is unfinished"
        )
        kept = f"{plural(listed, 'solution')} lie in {len(classes) - len(missing):,} of {total}"
        return self._verdict("unknown", f"unknown: {reach}; {kept}, and none is broken")

    def _by_class(self, solutions: Iterable[Solution]) -> dict[bytes, list[Solution]]:
        classes = defaultdict(list)
        for solution in solutions:
            classes[self._key(solution)].append(solution)
        return classes

    def _key(self, solution: Solution) -> bytes:
        assert isinstance(solution, Design)
        return DesignGraph(solution, range(1, self.family.players + 1)).key()

    def _exact(self, classes: int, source: str) -> Audit:
        kept = f"the {plural(classes, 'class')} of {source}"
        message = f"exact up to isomorphism: the formula keeps {kept}, and has no broken solution"
        return self._verdict("exact", message)

    def _verdict(self, verdict: str, message: str, witness: Solution | None = None) -> Audit:
        return Audit(verdict=verdict, message=message, witness=witness, **self.family.heading)
