"""Sylvester's problem: counting refutes many groups, and starters split the search under one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from puzzlesat.cnf.formula import FALSE
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.designs.extension import declared
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.relabellings import Listed
from puzzlesat.families.family import Refutation
from puzzlesat.families.schedules.calendar import pair_fixed_by_free_action
from puzzlesat.families.schedules.meet import Meet
from puzzlesat.families.schedules.orbit_schedule import OrbitScheduleEncoding
from puzzlesat.families.sylvester.counting import objection_to
from puzzlesat.families.sylvester.orbits import Orbits
from puzzlesat.families.sylvester.starters import Case, starter_cases
from puzzlesat.options import Options
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.rules import Subset
from puzzlesat.search.cubes import Cube
from puzzlesat.search.recipe import Literals
from puzzlesat.symmetry.action import Action
from puzzlesat.symmetry.names import named_group

if TYPE_CHECKING:
    from puzzlesat.families.designs.extension import Extender


@dataclass(frozen=True)
class SylvesterFamily(DesignFamily):
    folders = ("schedules", "sylvester")
    usual_encodings = (Meet,)

    @property
    def extender(self) -> "type[Extender]":
        from puzzlesat.families.schedules.extension import RoundExtender

        return RoundExtender

    @classmethod
    def pose(cls, problem: DesignProblem, options: Options, verb: str, deadline: Deadline) -> Self:
        family = super().pose(problem, options, verb, deadline)
        recipe = family.recipe
        if recipe.encoding is Orbits and recipe.given:
            raise InputError("the orbits encoding takes no --given; use --encoding meet")
        if family.refutation or not recipe.action:
            return family
        with deadline.enforced():
            if family.may_choose_encoding and _orbits_are_better(recipe):
                recipe = replace(recipe, encoding=Orbits)
            is_counted = family.may_choose_encoding or recipe.encoding is Orbits
            reason = is_counted and recipe.action and objection_to(recipe.action.players)
        scope = family.restrictions()["symmetry"]
        refutation = Refutation(reason, ("symmetry",), scope) if reason else None
        return replace(family, recipe=recipe, refutation=refutation)

    @classmethod
    def _prescribe(cls, recipe: DesignRecipe, symmetry: str, verb: str) -> DesignRecipe:
        """A named group's multiplier of even order swaps the last two players, as in `solve`."""
        recipe, players = super()._prescribe(recipe, symmetry, verb), recipe.rules.players
        group = named_group(symmetry, players)
        if not (recipe.action and group and group.translation_count == players - 2):
            return recipe
        *translations, last = recipe.action.players
        if group.multiplier % 2 == 0:
            last = (*last[:-2], players - 1, players - 2)
        return replace(recipe, action=Action((*translations, last)))

    def roots(self) -> list[Cube]:
        if not (cases := self._starter_cases()):
            return super().roots()
        return [
            Cube(
                self.recipe, literals, relabellings=Listed(tuple(maps)), weight=Fraction(len(maps))
            )
            for triples, maps in cases
            if FALSE not in (literals := self._in_base_week(triples))
        ]

    def renamed_cubes(self) -> list[Literals]:
        return [
            self._in_base_week([tuple(image[p] for p in triple) for triple in triples])
            for triples, maps in self._starter_cases() or []
            for image in maps[1:]
        ]

    def _starter_cases(self) -> list[Case] | None:
        recipe = self.recipe
        # Only the order of weeks says which is the base week.
        if not recipe.action or recipe.given or recipe.breaking == "none":
            return None
        return starter_cases(recipe.action) if recipe.treats_players_alike else None

    def _in_base_week(self, triples: Sequence[Subset]) -> Literals:
        encoding = declared(self.recipe)
        assert isinstance(encoding, OrbitScheduleEncoding | Orbits)
        used = encoding.used if isinstance(encoding, Orbits) else encoding.u
        return tuple(used(triple, 0) for triple in triples)


def _orbits_are_better(recipe: DesignRecipe) -> bool:
    """`meet` has variables for orbits only where the group fixes no week."""
    assert recipe.action
    if recipe.given or pair_fixed_by_free_action(recipe.action):
        return False
    try:
        Orbits.predicted_clauses(recipe)
    except TooLargeError:
        return False
    return True


FAMILY = SylvesterFamily
