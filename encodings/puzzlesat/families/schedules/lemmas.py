"""The golfers' rules as short clauses on who meets whom, without any other variable."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from puzzlesat.cnf.formula import FALSE, TRUE, Clause, Formula
from puzzlesat.families.schedules import breaking
from puzzlesat.families.schedules.meetings import Meetings


def of_golfers(meet: Meetings, are_rounds_sorted: bool) -> Iterator[Clause]:
    for clause in _with_constants(meet):
        if TRUE not in clause:
            yield [literal for literal in clause if literal != FALSE]
    if are_rounds_sorted:
        order: list[Clause] = []
        breaking.order_rounds(replace(meet, formula=(scratch := Formula(order.extend))), 0)
        scratch.flush()
        yield from order


def _with_constants(meet: Meetings) -> Iterator[Clause]:
    calendar = meet.calendar
    players, rounds, size = range(calendar.players), range(calendar.rounds), calendar.size
    for (a, b), (r, s) in product(meet.pairs(), combinations(rounds, 2)):
        yield [-meet(a, b, r), -meet(a, b, s)]
    for r, a in product(rounds, players):
        others = [b for b in players if b != a]
        for b, c in combinations(others, 2):
            yield [-meet(a, b, r), -meet(a, c, r), meet(b, c, r)]
        partners = [meet(a, b, r) for b in others]
        yield from ([-x for x in too_many] for too_many in combinations(partners, size))
        yield from map(list, combinations(partners, len(players) - size + 1))
