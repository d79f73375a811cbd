"""Designs in rounds: a prescribed group permutes the rounds too."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from puzzlesat.deadline import Deadline
from puzzlesat.errors import HeadcountError, InputError
from puzzlesat.families.designs.family import WANT_ONE, DesignFamily, require_count
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.events.advice import as_event
from puzzlesat.families.schedules.blocks import Blocks
from puzzlesat.families.schedules.meet import Meet
from puzzlesat.options import Options
from puzzlesat.problems.designs import DesignProblem, Golfers, Kirkman
from puzzlesat.problems.solutions import Schedule
from puzzlesat.search.cubes import Cube
from puzzlesat.symmetry.names import read_symmetry
from puzzlesat.symmetry.round_actions import round_actions

if TYPE_CHECKING:
    from puzzlesat.families.designs.extension import Extender


@dataclass(frozen=True)
class ScheduleFamily(DesignFamily):
    folders = ("schedules",)
    usual_encodings = (Meet, Blocks)

    @property
    def extender(self) -> "type[Extender]":
        from puzzlesat.families.schedules.extension import RoundExtender

        return RoundExtender

    @classmethod
    def pose(cls, problem: DesignProblem, options: Options, verb: str, deadline: Deadline) -> Self:
        if not isinstance(problem, Golfers | Kirkman):  # no event is like it
            return super().pose(problem, options, verb, deadline)
        try:
            family = super().pose(problem, options, verb, deadline)
        except HeadcountError as error:
            raise InputError(f"{error}; for any headcount, {as_event(problem, options)}") from None
        if family.recipe.is_partial:
            return family._with_array()
        if family.recipe.action or not family.recipe.is_standard:  # the puzzle may have solutions
            return family
        return replace(family, advice=f"for the next best, {as_event(problem, options)}")

    def _with_array(self) -> Self:
        """One formula needs one group. Only the automatic search goes through several."""
        from puzzlesat.families.schedules.array_attempts import usual_plan, with_plan

        recipe = replace(self.recipe, breaking="none")
        if self.verb not in (*WANT_ONE, "audit"):
            raise InputError(
                f"the differences encoding has only some schedules; {self.verb} needs all"
            )
        if self.refutation and self.verb == "solve":
            return self
        if self.verb == "solve" and self.is_automatic:
            if not isinstance(recipe.given, Schedule | None):
                raise InputError("the differences encoding takes given rounds, but no given blocks")
            return replace(self, recipe=recipe)
        if recipe.given:
            raise InputError("the differences encoding takes --given only with --symmetry auto")
        require_count(self.problem, "one difference array")
        if not recipe.action:
            if not (plan := usual_plan(recipe, may_be_longer=self.verb in WANT_ONE)):
                raise InputError(f"the differences encoding has no array for {self.problem}")
            recipe = with_plan(recipe, plan)
        recipe.check_size()  # this also checks that the group makes an array
        return replace(self, recipe=recipe)

    @classmethod
    def _prescribe(cls, recipe: DesignRecipe, symmetry: str, verb: str) -> DesignRecipe:
        """An action may name more rounds than were asked for, and the first ones will do."""
        problem, rounds = recipe.problem, recipe.rounds
        require_count(problem, "a prescribed symmetry")
        if (
            rounds > problem.players**2 and problem.obstruction()
        ):  # refuted already, and too many to list
            return recipe
        may_be_longer = verb in WANT_ONE and recipe.is_built_in
        most = problem.round_bound if isinstance(problem, Golfers) and may_be_longer else 0
        action = read_symmetry(symmetry, problem.players, rounds, most)
        if action.rounds and len(action.rounds[0]) != rounds:
            recipe = recipe.with_count(len(action.rounds[0]))
        return replace(recipe, action=action)

    def roots(self) -> list[Cube]:
        recipe = self.recipe
        if not recipe.action or recipe.keeps_round_order or recipe.is_partial:
            return super().roots()
        actions = round_actions(recipe.action, recipe.rounds)
        return [Cube(replace(recipe, action=action)) for action in actions]

    def restrictions(self) -> dict[str, str]:
        found = super().restrictions()
        if self.recipe.is_partial:
            found["encoding"] = "in the form that the differences encoding gives"
        return found


FAMILY = ScheduleFamily
