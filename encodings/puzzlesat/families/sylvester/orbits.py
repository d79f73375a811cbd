"""The `orbits` encoding: Sylvester's problem as an exact cover by orbits, under any group."""

from collections.abc import Iterable, Sequence, Set
from itertools import combinations
from math import comb

from puzzlesat.cnf.formula import FALSE, Formula
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.sylvester.base_week import BaseWeek, Orbit
from puzzlesat.families.sylvester.ordering import choose_bases, leaders, order_slots
from puzzlesat.families.sylvester.slots import Generators, day_slots, kept_pair, week_slots
from puzzlesat.problems.designs import Sylvester
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import Design, LargeSet, Round, weeks_of
from puzzlesat.symmetry.action import point_orbits
from puzzlesat.symmetry.base_blocks import Base, developed
from puzzlesat.symmetry.orbits import subset_orbits


class Orbits(DesignEncoding):
    """The group's orbits of triples are the *classes*. Each class goes to one base week.

    Kramer and Mesner (1976) cover with orbits in this way. `BaseWeek` has the variables, and
    the clauses that make one week.
    """

    name = "orbits"
    problems = (Sylvester,)
    _is_standard = True

    def __init__(self, recipe: DesignRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        self._players, self._generators = recipe.rules.players, _generators(recipe)

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        players = recipe.rules.players
        triples = comb(players, 3)
        if triples > recipe.max_clauses:
            return triples
        weeks = week_slots(_generators(recipe))
        lengths = [[day.length for day in day_slots(week.generators, players)] for week in weeks]
        days = sum(sum(row) // max(row) for row in lengths if row)
        # A triple has three seats on each base day, and about as many clauses support them.
        return triples * (8 * days + 2 * len(weeks))

    def declare(self) -> None:
        slots = week_slots(self._generators)
        self._classes = self._sorted_classes() if slots else []
        self._weeks = [
            BaseWeek(self.formula, self.count, slot, self._classes, self._players, number)
            for number, slot in enumerate(slots, 1)
        ]

    def constrain(self) -> None:
        formula, weeks, is_ordered = self.formula, self._weeks, self.recipe.breaking != "none"
        with formula.family("a triple is used once", "Each class of triples is in one week."):
            for c in range(len(self._classes)):
                self.count.exactly_one(u for week in weeks for u in week.uses(c).values())
        with formula.family("number of weeks", "The orbits of weeks make up all the weeks."):
            lengths = [week.is_used for week in weeks for _ in range(week.slot.length)]
            self.count.exactly(lengths, self._players - 2)
        for week in weeks:
            if not formula.has_empty_clause:
                week.constrain(is_ordered)
        if is_ordered and not formula.has_empty_clause and not weeks[0].slot.named_by:
            with formula.family("order of weeks", "Orbits of weeks are sorted."):
                self._order_weeks()
        if self.recipe.breaking == "players":
            with formula.family("names of players", "The first day seats all in order."):
                starts = range(1, self._players, 3)
                formula.extend([x] for x in self.pin([tuple((a, a + 1, a + 2) for a in starts)]))

    def used(self, triple: Iterable[int], week: int) -> int:
        """The literal that makes these players a group in a base week."""
        return self._weeks[week].used(tuple(sorted(triple)))

    def pin(self, rounds: Iterable[Round]) -> list[int]:
        return [
            literal
            for day, groups in enumerate(rounds)
            for literal in self._weeks[0].seating(map(from_zero, groups), day)
        ]

    def decisions(self) -> Sequence[int]:
        return [variable for week in self._weeks for variable in week.decisions()]

    def decode(self, true: Set[int]) -> Design:
        weeks = tuple(base for week in self._weeks if (base := week.decode(true)))
        return developed(Base(self._generators, weeks)) if weeks else LargeSet(())

    def literals(self, solution: Design) -> list[int]:
        weeks = [[list(map(from_zero, day)) for day in week] for week in weeks_of(solution)]
        triples = [{triple for day in week for triple in day} for week in weeks]
        chosen = choose_bases(
            [w.slot for w in self._weeks], triples, self._generators, self._classes
        )
        true = {
            literal
            for week, index in zip(self._weeks, chosen, strict=True)
            if index is not None
            for literal in week.literals(weeks[index])
        }
        if self.recipe.in_order(self.decode(true)) != self.recipe.in_order(solution):
            return [FALSE]  # it lacks the symmetry
        return [v if v in true else -v for v in self.decisions()]

    def _sorted_classes(self) -> list[Orbit]:
        """First come those of one player, who has one triple a day. They then name the days."""
        shortest = min(point_orbits(self._generators, self._players), key=len)
        anchor = (kept_pair(self._generators) or shortest)[0]
        orbits = subset_orbits(self._generators, combinations(range(self._players), 3))
        return sorted(map(sorted, orbits), key=lambda o: all(anchor not in t for t in o))

    def _order_weeks(self) -> None:
        holds = [
            [self.formula.any_of(week.uses(c).values()) for c in range(len(self._classes))]
            for week in self._weeks
        ]
        earlier = order_slots(self.formula, [week.slot for week in self._weeks], holds)
        for week, before in zip(self._weeks, earlier, strict=True):
            for c, triples in enumerate(self._classes):
                least = leaders(week.slot, triples)
                for triple, u in week.uses(c).items():
                    if triple not in least:
                        self.formula.add([-u, before[c]])


def _generators(recipe: DesignRecipe) -> Generators:
    return recipe.action.players if recipe.action else (tuple(range(recipe.rules.players)),)
