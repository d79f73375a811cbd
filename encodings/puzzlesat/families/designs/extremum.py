"""Finds a design with the most rounds, or the most or fewest blocks, that time allows."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from math import isqrt

from puzzlesat.families.designs.finder import DesignFinder
from puzzlesat.families.designs.searches import Searches
from puzzlesat.problems.designs import Extremal
from puzzlesat.problems.solutions import Design, groups_of, normalised, weeks_of
from puzzlesat.results import Answer
from puzzlesat.search.cost import Cost
from puzzlesat.search.cube_claims import cube_claims
from puzzlesat.search.cube_search import CubeSearch
from puzzlesat.search.cubes import Cube, Visit
from puzzlesat.search.portfolio import Member
from puzzlesat.search.proofs import Claim
from puzzlesat.words import plural


class ExtremumFinder(DesignFinder):
    """Starts from greedy designs. Then it works on the next better count, and on the bound."""

    def __init__(self, searches: Searches, greedy: Iterable[Design]) -> None:
        super().__init__(searches)
        problem, given = self._family.problem, self._recipe.given
        assert isinstance(problem, Extremal)
        self._unit, self._greedy, self._is_greedy = problem.unit, greedy, False
        self._open, self._bound, self._count = problem.counts, problem.counts[-1], 0
        if isinstance(given, problem.rules.form) and self._open.step > 0:
            self._open = range(min(_count(given), self._bound), self._open.stop)
        self._searched: dict[int, CubeSearch] = {}

    def run(self) -> Answer:
        self._workers.describe = self._describe
        for design in self._greedy:
            recipe = replace(self._recipe.with_count(_count(design)), breaking="none")
            self._note(Visit(Cube(recipe), [recipe.checked(normalised(design))], False, Cost()))
            self._is_greedy = True
        if not self._found:
            self._searches.check_size(self._recipe.with_count(min(self._open[0], self._bound)))
        return super().run()

    def claims(self) -> list[Claim]:
        """That no count is better. Where counting shows that, there is no formula."""
        better = (s for count, s in self._searched.items() if self._is_better(count))
        refuted = [cube for search in better if search.is_refuted for cube in search.exhausted]
        return [] if self._open else cube_claims(refuted)

    def _targets(self) -> list[int]:
        """The next count is negative, since it is fed with more than the bound is."""
        return [-self._open[0], self._open[-1], *self._halfway()] if self._open else []

    def _halfway(self) -> list[int]:
        """A class has no greedy start, and under a group most counts of blocks cannot occur."""
        if self._recipe.rules.rounds != 0 or (self._recipe.is_standard and not self._recipe.action):
            return []
        middle = isqrt(self._open[0] * self._open[-1])
        easier = range(middle, self._open[0], -self._open.step)
        unsettled = (
            n for n in easier if not (n in self._searched and self._searched[n].is_refuted)
        )
        return list(islice(unsettled, 1))

    def _feed(self, target: int) -> list[Member]:
        searches, recipe = self._searches, self._recipe.with_count(count := abs(target))
        members = searches.symmetric(recipe) if target < 0 else searches.catalogue(recipe)
        # A schedule at the bound is too much to expect, but blocks are counted best there.
        is_searched = target < 0 or not recipe.rounds
        if is_searched and (search := self._searched.get(count) or searches.complete(recipe)):
            self._searched[count] = search
            members = [search.member, *members]
        return members

    def _note(self, seen: Visit | None) -> None:
        self._cost += seen.cost if seen else Cost()
        for design in seen.solutions if seen else ():
            if isinstance(design, Design) and self._is_better(count := _count(design)):
                self._found, self._count, self._is_greedy = seen, count, False
                self._open = range(count + self._open.step, self._open.stop, self._open.step)
        refuted = {count for count, search in self._searched.items() if search.is_refuted}
        while self._open and self._open[-1] in refuted:
            self._open = self._open[:-1]
        while self._open and self._open[0] in refuted:
            self._open = self._open[1:] if self._better_may_fit() else self._open[:0]

    def _is_better(self, count: int) -> bool:
        return not self._found or (count - self._count) * self._open.step > 0

    def _better_may_fit(self) -> bool:
        """Whether a better design may not give one with the next count, by a round or a block."""
        recipe = self._recipe
        if recipe.action or not recipe.is_standard:
            return True
        is_of_parts = recipe.given and not isinstance(recipe.given, recipe.rules.form)
        return bool(recipe.given and is_of_parts and self._open[0] < len(groups_of(recipe.given)))

    @property
    def _is_refuted(self) -> bool:
        return not self._open

    def _with_count(self, answer: Answer, ending: str) -> Answer:
        if not self._found:
            return answer
        (verified, _, given), optimal = answer.message.partition("; "), not self._open
        words = ("allows at most", "more") if self._open.step > 0 else ("needs at least", "fewer")
        claim, narrowed = f"counting {words[0]} {self._bound}", dict[str, str]()
        if self._count != self._bound and optimal:
            narrowed = self._family.restrictions()
            claim += f", and {words[1]} is impossible, by a complete search"
        elif self._count != self._bound:
            claim += f", and {words[1]} is undecided: {ending}"
        parts = [f"{plural(self._count, self._unit)}, {verified}"]
        parts += [" ".join([claim, *(v for k, v in narrowed.items() if k != "given")]), given]
        if self._is_greedy:
            parts.append("found by a greedy search, without SAT")
        return replace(
            answer,
            problem=self._recipe.with_count(self._count).problem,
            bound=self._bound,
            optimal=optimal,
            restricted_by=tuple(narrowed),
            message="; ".join(filter(None, parts)),
        )

    def _describe(self) -> str:
        limit = "at most" if self._open.step > 0 else "at least"
        best = self._open[-1] if self._open else self._count
        found = plural(self._count, self._unit) if self._found else "none"
        return f"{found} found, {limit} {best} {'possible' if self._open.step > 0 else 'needed'}"


def _count(design: Design) -> int:
    [week] = weeks_of(design)
    return len(week) if hasattr(design, "rounds") else len(week[0])
