"""A seating to start from, with the right sizes and each host in place."""

from collections import Counter
from itertools import chain
from random import Random

from puzzlesat.families.events.venue import Seating, Venue

Round = list[list[int]]
_TRADES_A_TABLE = 5


def dealt(
    venue: Venue, rough: Seating, random: Random, with_care: bool = True, with_rests: bool = False
) -> Seating:
    """As much of the rough rounds as fits. With care, the others join those whom they know least.

    With rests, whoever has just sat out is the last to do so again, which may split the players
    into two camps. Pairs may still have to be parted, and the rough rounds' byes evened out.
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
        if with_rests and (before := seating or venue.given):
            waiting.sort(key=venue.absent(before[-1]).__contains__)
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


def hosted_fairly(venue: Venue, seating: Seating, random: Random) -> tuple[Seating, Round]:
    """With each round's hosts, after those who host too often have traded seats with others."""
    hosts, shares = venue.hosts_of(seating), venue.host_turns
    turns = Counter(chain.from_iterable(hosts))
    everyone, seating = range(venue.players), [list(map(list, tables)) for tables in seating]
    for _ in range(_TRADES_A_TABLE * venue.rounds * len(venue.sizes)):
        over = [p for p in everyone if turns[p] > shares[p][1]]
        under = [p for p in everyone if turns[p] < shares[p][0]]
        if not over and not under:
            break
        giver = random.choice(over or [p for p in everyone if turns[p] > shares[p][0]])
        taker = random.choice(under or [p for p in everyone if turns[p] < shares[p][1]])
        rounds = [r for r, chosen in enumerate(hosts) if giver in chosen]
        r = random.choice([r for r in rounds if taker not in hosts[r]] or rounds)
        if taker in hosts[r]:  # so the turn goes by way of someone else
            taker = random.choice([p for p in everyone if p not in hosts[r]])
        traded = {giver: taker, taker: giver}
        for table in (*seating[r], hosts[r]):
            table[:] = [traded.get(p, p) for p in table]
        turns.update({giver: -1, taker: 1})
    return seating, hosts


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
