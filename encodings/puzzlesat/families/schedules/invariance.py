"""Clauses that make a group map a schedule to itself."""

from itertools import product

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.families.schedules.meetings import Meetings
from puzzlesat.symmetry.action import Action


def map_rounds_as_prescribed(meet: Meetings) -> None:
    for g, on_rounds in meet.calendar.generators:
        for (a, b), r in product(meet.pairs(), range(meet.calendar.rounds)):
            meet.formula.add([-meet(a, b, r), meet(g[a], g[b], on_rounds[r])])


def map_rounds_to_any_rounds(meet: Meetings, action: Action) -> None:
    """Each generator maps each round to some round, and all rounds of a week into one week."""
    formula, calendar = meet.formula, meet.calendar

    def images(generator: int, unit: str, source: int, count: int) -> range:
        words = f"generator {generator} maps {unit} {source + 1} to {unit}"
        return formula.auxiliaries(count, lambda image: f"{words} {image + 1}")

    for number, g in enumerate(action.players, 1):
        for week in range(calendar.weeks):
            to_week = images(number, "week", week, calendar.weeks)
            Cardinality(formula).at_most_one(to_week)
            to_rounds = [
                images(number, "round", r, calendar.rounds) for r in calendar.rounds_of(week)
            ]
            for sources in () if calendar.rounds_differ else zip(*to_rounds, strict=True):
                Cardinality(formula).at_most_one(sources)
            for r, to_round in zip(calendar.rounds_of(week), to_rounds, strict=True):
                formula.add(to_round)
                for image, chosen in enumerate(to_round):
                    formula.add([-chosen, to_week[image // calendar.days]])
                    for a, b in meet.pairs():
                        formula.add([-chosen, -meet(a, b, r), meet(g[a], g[b], image)])
                        if not calendar.rules.has_equal_rounds:
                            formula.add([-chosen, meet(a, b, r), -meet(g[a], g[b], image)])


def keep_orbits_whole(meet: Meetings) -> None:
    """The rounds of an orbit differ. Otherwise a schedule would fit several actions on them."""
    formula, pairs = meet.formula, list(meet.pairs())
    for base, *others in meet.calendar.round_orbits.orbits:
        for other in others:
            rows = dict.fromkeys((meet(a, b, base), meet(a, b, other)) for a, b in pairs)
            formula.add([formula.all_of([x, -y]) for x, y in rows if x != y])
