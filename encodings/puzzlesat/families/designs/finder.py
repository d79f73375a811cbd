"""Finds one design: the complete search and the search under symmetries, side by side."""

from dataclasses import replace
from math import inf
from typing import cast

from puzzlesat.cnf.status import Status
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.searches import Searches
from puzzlesat.families.finder import CubeFinder
from puzzlesat.problems.specs import Problem, command_words
from puzzlesat.results import ActionReport, Answer, with_remark
from puzzlesat.search.cubes import FIRST_BUDGET
from puzzlesat.search.portfolio import Member
from puzzlesat.words import plural

_OTHER_ACTIONS = 1  # a target


class DesignFinder(CubeFinder):
    _family: DesignFamily

    def __init__(self, searches: Searches) -> None:
        super().__init__(searches.family, searches.choice, searches.workers)
        self._searches, self._recipe = searches, searches.family.recipe
        self._others: list[Member] = []

    def so_far(self, ending: str) -> Answer:
        answer = self._with_count(super().so_far(ending), ending)
        if self._found and (used := self._found.cube.recipe).is_partial:
            return with_remark(answer, f"found with --encoding {used.encoding.name}")
        return answer

    def _with_count(self, answer: Answer, ending: str) -> Answer:
        if not self._found or (solved := self._found.cube.recipe.problem) == answer.problem:
            return answer
        words = command_words(cast("Problem", solved))
        remark = f"these are the first rounds of {words}, which has the symmetry"
        return with_remark(answer, remark)

    def _targets(self) -> list[int]:
        """A named group's usual action has the first turn to itself."""
        if not (targets := super()._targets()) or not self._others:
            return targets
        is_first = self._family.group and self._cost.conflicts < FIRST_BUDGET
        return targets if is_first and not super()._is_refuted else [*targets, _OTHER_ACTIONS]

    def _feed(self, target: int) -> list[Member]:
        searches, recipe = self._searches, self._recipe
        if target == _OTHER_ACTIONS:
            return self._others
        if self._family.is_automatic:
            searches.check_size(recipe)
            members = searches.symmetric(recipe)
            self._complete = searches.complete(recipe)
            if not (self._complete or any(member.estimate() < inf for member in members)):
                recipe.check_size()
            return [*members, self._complete.member] if self._complete else members
        others = searches.beside_prescribed(recipe)
        if others and recipe.predicted_clauses() > recipe.max_clauses:
            return others
        recipe.check_size()
        complete = self._search_roots(is_alone=not others)
        if self._family.group and not complete.is_refuted:
            self._others, others = others, []
        return [*others, complete.member]

    @property
    def _is_refuted(self) -> bool:
        return super()._is_refuted and all(member.estimate() == inf for member in self._others)

    def _describe(self) -> str:
        if not (outcomes := [attempt.outcome for attempt in self._searches.attempts]):
            return super()._describe()
        refuted = plural(outcomes.count("refuted"), "action")
        return f"{refuted} refuted, {outcomes.count('undecided')} undecided"

    def _answer(self, status: Status, message: str) -> Answer:
        actions = tuple(
            ActionReport(
                a.group, a.recipe.rounds or None, a.recipe.symmetry, a.outcome, a.conflicts
            )
            for a in self._searches.attempts
            if a.outcome != "untried"
        )
        return replace(super()._answer(status, message), actions=actions)
