"""The players, rounds and weeks of a schedule, and what a prescribed group does to them."""

from functools import cached_property

from puzzlesat.problems.rules import Rules, Subset
from puzzlesat.problems.solutions import LargeSet
from puzzlesat.symmetry.action import Action, Permutation, point_orbits
from puzzlesat.symmetry.orbits import SlotOrbits


class Calendar:
    """Everything counts from 0. Rounds run on through the weeks; most problems have one week.

    In a large set, each week is named after the player who joins the two `anchors` in it, and its
    days are ordered by the first anchor's partners.
    """

    def __init__(self, rules: Rules, action: Action | None) -> None:
        self.players, self.size, self.days = rules.players, rules.size, rules.rounds or 0
        self.is_large_set, self.weeks = rules.form is LargeSet, rules.weeks
        self.rounds = self.weeks * self.days
        self.rules = rules
        # Or else a round may occur twice, as an empty one does.
        self.rounds_differ = rules.pairs_meet_once and len(rules.sizes) == 1
        self.anchors: Subset = (0, 1)
        # The generators whose effect on the rounds is known, as (on players, on rounds).
        self.generators: list[tuple[Permutation, Permutation]] = []
        if action and action.rounds is not None:
            self.generators = list(zip(action.players, action.rounds, strict=True))
        elif action and self.is_large_set and (pair := pair_fixed_by_free_action(action)):
            self.anchors = pair
            self.generators = [(g, self._on_days_of_weeks(g)) for g in action.players]

    @cached_property
    def round_orbits(self) -> SlotOrbits:
        return SlotOrbits(self.players, self.rounds, self.generators)

    @cached_property
    def week_orbits(self) -> SlotOrbits:
        on_weeks = [
            (on_players, tuple(first // self.days for first in on_rounds[:: self.days]))
            for on_players, on_rounds in self.generators
        ]
        return SlotOrbits(self.players, self.weeks, on_weeks)

    @cached_property
    def week_names(self) -> list[int]:
        return [player for player in range(self.players) if player not in self.anchors]

    def rounds_of(self, week: int) -> range:
        return range(week * self.days, (week + 1) * self.days)

    def describe(self, round: int) -> str:
        week, day = divmod(round, self.days)
        return f"week {week + 1}, day {day + 1}" if self.is_large_set else f"round {day + 1}"

    def _on_days_of_weeks(self, on_players: Permutation) -> Permutation:
        names = self.week_names
        return tuple(r for name in names for r in self.rounds_of(names.index(on_players[name])))


def pair_fixed_by_free_action(action: Action) -> Subset | None:
    """Two players whom the group keeps together, while no element fixes any of the others.

    Such a group moves the weeks of a large set as it moves those others, and fixes none.
    """
    players = len(action.players[0])
    orbits = sorted(point_orbits(action.players, players), key=len)
    pair = orbits[0] if len(orbits[0]) > 1 else [p for orbit in orbits[:2] for p in orbit]
    stabilisers = SlotOrbits(players, players, [(g, g) for g in action.players]).stabiliser
    if len(pair) != 2 or any(loops for p, loops in stabilisers.items() if p not in pair):
        return None
    return tuple(sorted(pair))
