"""Symmetry breaking for schedules. It keeps a member of every isomorphism class."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from puzzlesat.cnf.formula import Formula
from puzzlesat.cnf.lexicographic import at_least_as_great
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.families.schedules.meetings import Meetings


def order_rounds(meet: Meetings, pinned: int) -> None:
    """Leave each schedule one model: sort rounds that could trade places without any effect."""
    calendar = meet.calendar
    for week in calendar.week_orbits.bases if calendar.is_large_set else ():
        group = [*calendar.anchors, calendar.week_names[week]]
        meet.in_some_round([group], calendar.rounds_of(week))
    for earlier, later in precedences(calendar, pinned):
        _precedes(meet, earlier, later)


def precedences(calendar: Calendar, pinned: int = 0) -> Iterator[tuple[int, int]]:
    """Pairs of an earlier and a later round. Any one order on all possible rounds will do."""
    if calendar.is_large_set:
        for week in calendar.week_orbits.bases:
            yield from pairwise(calendar.rounds_of(week))
        return
    orbits, leaders = calendar.round_orbits, list[int]()
    for orbit in orbits.orbits[pinned:]:
        # Orbits that the group moves alike are sorted by a leading round each.
        leader = orbit[0]
        for earlier in reversed(leaders):
            alike = [r for r in orbit if orbits.have_same_stabiliser(earlier, r)]
            if alike:
                leader = alike[0]
                yield earlier, leader
                break
        leaders.append(leader)
        for other in orbit:
            if other != leader and orbits.have_same_stabiliser(leader, other):
                yield leader, other


def _precedes(meet: Meetings, earlier: int, later: int) -> None:
    """The first anchor's least partner is smaller in the earlier round, or else the next pair."""
    rules = meet.calendar.rules
    if not (rules.pairs_meet_once and rules.has_equal_rounds):
        rows = ((meet(a, b, earlier), meet(a, b, later)) for a, b in meet.pairs())
        at_least_as_great(meet.formula, dict.fromkeys(rows))
        return
    anchor = meet.calendar.anchors[0]
    others = [player for player in range(meet.calendar.players) if player != anchor]
    for index, b in enumerate(others):
        smaller = [meet(anchor, a, earlier) for a in others[:index]]
        meet.formula.add([-meet(anchor, b, later), *smaller])


def order_groups(formula: Formula, members: list[list[int]]) -> None:
    """By least player. Ties are allowed, so that even groups that break the rules have an order."""
    with formula.family(
        "order of groups", "The groups of a round are numbered by their least players."
    ):
        for earlier, later in pairwise(members):
            for player, member in enumerate(later):
                formula.add([-member, *earlier[: player + 1]])


def fix_names(meet: Meetings) -> None:
    """Seat the first round in order, and make the second a lex-leader under what that leaves.

    If first rounds are not all alike, the first two are a lex-leader under the rules' renamings.
    The constraints are written for generators only. They agree with the order of rounds: where
    pairs meet once, a greatest second round seats player 1 with the first of each other group.
    """
    calendar, rules = meet.calendar, meet.calendar.rules
    players, size, rounds = rules.players, rules.size, range(min(2, calendar.days))
    pairs = rules.subsets(2)
    if len(rules.sizes) == 1 and not rules.holes:
        for start in range(0, players, size):
            meet.formula.extend([x] for x in meet.together(range(start, start + size), 0))
        if calendar.days < 2 or calendar.is_large_set:
            return
        rules, rounds = replace(rules, holes=(size,) * rules.groups), rounds[1:]
        if rules.pairs_meet_once:
            pairs = rules.subsets(2)
            for literal in meet.together(range(0, min(size * size, players), size), 1):
                meet.formula.add([literal])
    pairs = list(pairs)
    for swap in rules.swaps():
        moved = [(a, b) for a, b in pairs if [a, b] < sorted([swap[a], swap[b]])]
        rows = ((meet(a, b, r), meet(swap[a], swap[b], r)) for r in rounds for a, b in moved)
        at_least_as_great(meet.formula, rows)
