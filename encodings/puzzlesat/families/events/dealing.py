"""A seating to start from, with the right sizes and each host in place."""

from collections import Counter
from itertools import chain
from random import Random

from puzzlesat.families.events.venue import Seating, Venue

Round = list[list[int]]


def dealt(venue: Venue, rough: Seating, random: Random, with_care: bool = True) -> Seating:
    """As much of the rough rounds as fits. With care, the others join those whom they know least.

    Pairs may still have to be parted, and the rough rounds' byes evened out.
    """
    seating: Seating = []
    sat_out: Counter[int] = Counter()
    known = [0] * venue.players  # a bit for each player whom it is no use to meet
    for a, b in venue.closed if with_care else ():
        known[a] |= 1 << b
        known[b] |= 1 << a
    for r in range(venue.rounds):
        tables = _kept(venue, rough[r] if r < len(rough) else [])
        sizes, seated = _sizes_for(venue, tables), set(chain.from_iterable(tables))
        waiting = [player for player in range(venue.players) if player not in seated]
        random.shuffle(waiting)
        waiting.sort(key=lambda p: [sat_out[p] - byes for byes in venue.byes[p]])
        for table, size in zip(tables, sizes, strict=True):
            waiting += table[size:]
            del table[size:]
        sat_out.update(waiting[: venue.sitting_out])
        _fill(tables, sizes, waiting[venue.sitting_out :], known)
        for table in tables if with_care else ():
            members = _bits(table)
            for player in table:
                known[player] |= members
        seating.append(tables)
    return seating


def _bits(players: list[int]) -> int:
    return sum(1 << player for player in players)


def _fill(tables: Round, sizes: list[int], waiting: list[int], known: list[int]) -> None:
    """The tables take turns, so that the last players still have a choice."""
    members = {t: _bits(table) for t, table in enumerate(tables) if len(table) < sizes[t]}
    for player in waiting:
        fewest, choice = len(known), 0
        for t, bits in members.items():
            if (count := (known[player] & bits).bit_count()) < fewest:
                fewest, choice = count, t
            if not fewest:
                break
        tables[choice].append(player)
        bits = members.pop(choice) | 1 << player
        if len(tables[choice]) < sizes[choice]:
            members[choice] = bits


def _kept(venue: Venue, groups: Round) -> Round:
    """Each host first at the own table, with the guests that were there."""
    hosts, tables = set(venue.hosts), [[host] for host in venue.hosts]
    table_of = dict(zip(venue.hosts, tables, strict=True))
    unhosted = []
    for group in groups:
        guests = [player for player in group if player not in hosts]
        if len(guests) < len(group):
            table_of[next(player for player in group if player in hosts)] += guests
        else:
            unhosted.append(guests)
    unhosted.sort(key=len)
    others = range(len(tables), len(venue.sizes))
    tables += [[] for _ in others]
    for t in sorted(others, key=lambda t: -venue.sizes[t]):
        tables[t] += unhosted.pop() if unhosted else []
    for table in tables[: len(hosts)]:
        table += unhosted.pop() if unhosted and len(table) == 1 else []
    return tables


def _sizes_for(venue: Venue, tables: Round) -> list[int]:
    """Where the sizes may move, the fullest tables get the largest."""
    sizes = list(venue.sizes)
    movable = list(filter(venue.may_change_size, range(len(tables))))
    fullest = sorted(movable, key=lambda t: -len(tables[t]))
    for t, size in zip(fullest, sorted((sizes[t] for t in movable), reverse=True), strict=True):
        sizes[t] = size
    return sizes
