"""Partial designs that the prescribed group, if there is one, maps to themselves.

One with symmetry to spare would make the solver find each class many times over. It is replaced
by the ways to cover one more item, of which its automorphisms leave a few. Each carries a weight,
so that the sum of weight times completions is always the number of solutions.

An item that needs d more blocks shares the weight among its d choices. A design that holds a
block or a round m times is then reached in m! times too few ways, so the j-th copy weighs j.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from math import comb

from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.designs.relabellings import Chain, FirstRounds, Step
from puzzlesat.problems.solutions import Design, Round, Week, groups_of, weeks_of
from puzzlesat.search.cubes import Cube
from puzzlesat.symmetry.action import point_orbits
from puzzlesat.symmetry.graphs import ColouredGraph
from puzzlesat.symmetry.groups import SmallGroup
from puzzlesat.symmetry.normaliser import Normaliser
from puzzlesat.symmetry.round_actions import RoundCase

Spend = Callable[[int], None]  # is told the size of each piece of work, in edges of a graph
_LARGEST_SHARE = Fraction(3, 4)  # of the blocks; a solver adds the last ones far faster


@dataclass(frozen=True)
class Partial:
    """One round of each orbit; the last may lack blocks."""

    bases: Week
    weight: Fraction = Fraction(1)
    steps: tuple[Step, ...] = ()  # the renamings that lead to those it stands for


class Extender(ABC):
    """The partial designs of one recipe."""

    cases: Sequence[RoundCase]  # the ways in which the group can permute the rounds

    def __init__(self, recipe: DesignRecipe, normaliser: Normaliser) -> None:
        self.recipe, self.rules, self.normaliser = recipe, recipe.rules, normaliser
        self.group = SmallGroup(recipe.generators or [tuple(range(self.rules.players))])

    @abstractmethod
    def design(self, partial: Partial) -> Design:
        """With all the images of its bases."""

    @abstractmethod
    def children(
        self, partial: Partial, cases: Sequence[RoundCase], spend: Spend
    ) -> Iterator[Partial]:
        """One of each orbit of the ways to cover the next item."""

    @abstractmethod
    def cube(self, partial: Partial, case: RoundCase) -> Cube | None:
        """Its completions, unless it plainly has none."""

    @abstractmethod
    def can_stop_at(self, partial: Partial) -> bool:
        """Whether nothing that was added can be added again, so that the weight is settled."""

    @abstractmethod
    def is_ambiguous(self, partial: Partial) -> bool:
        """Whether a design can complete several of its children."""

    def can_list_children(self, partial: Partial) -> bool:
        """Whether a `Chain` gives each solution once."""
        return not self.is_ambiguous(partial)

    def better_cubes(self, copies: bool) -> list[Cube] | None:
        """Those of another way to use the normaliser, if that does better here."""
        return None

    def first(self) -> Partial:
        recipe = self.recipe
        if recipe.given and not recipe.action:
            return Partial(weeks_of(recipe.given)[0])
        if recipe.action or not FirstRounds.fits(self.rules):
            return Partial(())
        return Partial((FirstRounds(self.rules).standard(),), FirstRounds(self.rules).weight)

    def graph(self, partial: Partial, *marked: Design) -> ColouredGraph:
        return self.normaliser.keeping(self.design(partial), *marked)

    def has_symmetry_to_spare(self, partial: Partial) -> bool:
        generators = self.graph(partial).automorphism_generators()
        return not set(self.group.elements).issuperset(generators)

    def is_full_grown(self, partial: Partial) -> bool:
        """The rest is the solver's. In a large set, one week is as far as it goes."""
        rules, t = self.rules, self.rules.strength
        held = sum([comb(len(block), t) for block in groups_of(self.design(partial))])
        whole = (rules.blocks or self.recipe.rounds * rules.groups) * comb(rules.size, t)
        if rules.is_exact:
            whole = (rules.most or 0) * rules.subset_count(t)
        return held >= (whole if rules.weeks > 1 else whole * _LARGEST_SHARE)

    def cubes(
        self, partials: Sequence[Partial], cases: Sequence[RoundCase], copies: bool
    ) -> list[Cube]:
        """Those of one formula stay together, since a worker keeps only a few formulas."""
        of_recipe: dict[object, list[Cube]] = {}
        for case in cases:
            for partial in partials:
                if cube := self.cube(partial, case):
                    if copies and partial.steps:
                        cube = replace(cube, relabellings=Chain(self.rules, partial.steps))
                    of_recipe.setdefault(cube.recipe, []).append(cube)
        return list(chain.from_iterable(of_recipe.values()))

    @cached_property
    def order(self) -> list[int]:
        """Players in short orbits come first, since choosing one of them costs least symmetry."""
        generators = self.normaliser.keeping().automorphism_generators()
        orbits = sorted(point_orbits(generators, self.rules.players), key=len)
        return [player + 1 for orbit in orbits for player in sorted(orbit)]


@lru_cache(maxsize=1)
def extender_of(kind: type[Extender], recipe: DesignRecipe) -> Extender | None:
    """None unless renaming a partial design renames its completions, and the group is small."""
    rules, action, given = recipe.rules, recipe.action, recipe.given
    if recipe.breaking != "order" or not recipe.treats_players_alike:
        return None
    if rules.weeks > 1 and (action or given):
        return None
    if action is None:
        # What is given is a part of each. It need not keep its place, unless copies are counted.
        kept = given if rules.copies > 1 else None
        is_part = isinstance(given, rules.form | None)
        return kind(recipe, Normaliser(rules, given=kept)) if is_part else None
    # Only where pairs meet once does a round's first block show the round's stabiliser.
    if (rules.rounds and not rules.pairs_meet_once) or not all(
        map(rules.is_kept_by, action.players)
    ):
        return None
    normaliser = Normaliser.of(rules, action, given)
    return kind(recipe, normaliser) if normaliser else None


@lru_cache(maxsize=64)
def declared(recipe: DesignRecipe) -> DesignEncoding:
    encoding = recipe.declare()
    assert isinstance(encoding, DesignEncoding)
    return encoding


def seated_cube(recipe: DesignRecipe, rounds: Sequence[Round], weight: Fraction) -> Cube:
    return Cube(recipe, tuple(dict.fromkeys(declared(recipe).pin(rounds))), weight=weight)
