"""Tabu search among the schedules that serve the aim equally, for the fairest.

It may pass through worse ones. Whatever has become worse than in the best schedule gains weight
until it is mended, so the weights need no tuning to an event.
"""

from dataclasses import dataclass
from heapq import nsmallest
from itertools import count
from math import inf
from operator import itemgetter
from random import Random

from puzzlesat.families.events.fairness import Grievances, Tallies
from puzzlesat.families.events.tabu import Move, Prices, Tabu
from puzzlesat.families.events.venue import Score, Seating, Venue

_SWAPS_A_STEP, _MOST_PARTNERS = 300, 100  # that are compared, roughly
_SHORTLIST = 12  # swaps whose effect on the spread of repeats is worked out
_MARGIN = 2.0  # what that effect may be worth
_GROWTH, _HEAVIEST = 1.04, 10.0
_TENURES = (3, 6, 10)


@dataclass
class _Weights:
    byes: float = 1.0
    aim: float = 1.0
    turns: float = 0.7
    repeats: float = 0.2
    running: float = 0.4
    pairs: float = 0.05


_LIGHTEST = _Weights(byes=0.3, aim=0.2)


class Levelling(Tabu):
    """It starts from a seating that keeps the rules. The bench counts as a table of size 0."""

    def __init__(
        self, venue: Venue, seating: Seating, prices: Prices, random: Random, hosts: list[list[int]]
    ) -> None:
        super().__init__(venue, seating, prices, random, hosts)
        self._tallies, self._weights = Tallies(venue, seating), _Weights()
        self._shortfall = {0: 0} | self._tallies.shortfall
        self._mean = sum(self._tallies.repeats) / venue.players
        self._out_before = venue.absent(venue.given[-1]) if venue.given else set()
        self._zeros, self._spent = [0] * venue.players, 0
        self._usual = [sum(turns) / venue.players for turns in self._tallies.turns]

    def level(self, effort: float) -> Seating:
        """The best seating on the way. Effort is about in µs."""
        venue, tallies, random = self._venue, self._tallies, self._random
        wanted = max(2, _SWAPS_A_STEP // venue.players)
        step_effort = 300 + venue.players + max(venue.sizes) * (10 + venue.rounds)
        best, record, tenure = self._seating(), self._standing(), random.choice(_TENURES)
        first, now = record[0], record
        for step in count(1):
            if self._spent > effort or (record[0] == first and tallies.are_least(record[1])):
                break
            self._spent += step_effort
            self._reweigh(now, record)
            seats = self._troubled(wanted) if now[0] > record[0] or self._unfairness else []
            if not seats or random.random() < 0.3:
                seats += self._aggrieved(now[1], wanted)
            if not (move := self._fairest_move(seats, step)):
                continue
            self._make(move, step + random.randint(1, tenure))
            now = self._standing()
            if now < record and not self._clashes and not self._unfairness:
                best, record = self._seating(), now
        return best

    def _standing(self) -> tuple[tuple[int, int], Grievances]:
        return self._venue.rank(Score(self._most, self._repeats)), self._tallies.grievances()

    def _reweigh(
        self, now: tuple[tuple[int, int], Grievances], record: tuple[tuple[int, int], Grievances]
    ) -> None:
        (aim, ours), (best_aim, best) = now, record
        is_worse = {
            "byes": self._unfairness > 0,
            "aim": aim > best_aim,
            "turns": ours.turn_gaps > best.turn_gaps,
            "repeats": aim <= best_aim and ours.repeat_gap > best.repeat_gap,
            "running": aim <= best_aim and ours.byes_running > best.byes_running,
        }
        weights, lightest = vars(self._weights), vars(_LIGHTEST)
        for name, is_to_grow in is_worse.items():
            weight = weights[name] * _GROWTH if is_to_grow else weights[name] / _GROWTH**2
            weights[name] = min(max(weight, lightest[name]), _HEAVIEST)

    def _aggrieved(self, grievances: Grievances, wanted: int) -> list[tuple[int, int]]:
        """Seats of a player who is worst or best off in some respect, or else of anyone."""
        venue, tallies, random = self._venue, self._tallies, self._random
        rounds, everyone = range(venue.rounds), range(venue.players)
        uneven = [
            (turns, tallies.taking_turns)
            for turns, gap in zip(tallies.turns, grievances.turn_gaps, strict=True)
            if gap
        ]
        uneven += [(tallies.repeats, list(everyone))] if grievances.repeat_gap else []
        seats = []
        if grievances.byes_running and random.random() * (len(uneven) + 1) < 1:
            r = random.choice(rounds)
            seats = [(r, p) for p in self._tables[r][-1] if self._byes_beside(r, p)]
        elif uneven and random.random() < 0.9:
            counts, players = random.choice(uneven)
            extreme = random.choice((min, max))(map(counts.__getitem__, players))
            p = random.choice([p for p in players if counts[p] == extreme])
            seats = [(r, p) for r in rounds]
        seats = random.sample(seats, min(wanted, len(seats)))
        return seats + [
            (random.choice(rounds), random.choice(everyone)) for _ in range(len(seats), wanted)
        ]

    def _fairest_move(self, seats: list[tuple[int, int]], step: int) -> Move | None:
        moves = list[tuple[float, Move]]()
        limit, everyone = inf, range(self._venue.players)
        for r, p in seats:
            hosts, frozen_until = self._hosts[r], self._frozen_until[r]
            if p not in hosts and frozen_until[p] < step:
                is_large = len(everyone) > _MOST_PARTNERS
                some = self._random.sample(everyone, _MOST_PARTNERS) if is_large else everyone
                partners = [q for q in some if frozen_until[q] < step and q not in hosts]
                limit = self._add_moves(r, p, partners, limit, moves)
        self._spent += 3 * len(moves)
        shortlist = nsmallest(_SHORTLIST if self._mean else 1, moves, key=itemgetter(0))
        if not shortlist:
            return None
        return min(shortlist, key=lambda move: move[0] + self._spreading(move[1]))[1]

    def _add_moves(
        self, r: int, p: int, partners: list[int], limit: float, moves: list[tuple[float, Move]]
    ) -> float:
        """Those of one player that cost less than the limit, which falls as they are found."""
        venue, bench, aim, chance = self._venue, self._bench, self._weights.aim, self._random.random
        tables, leaving, table_of = self._tables[r], self._leaving[r], self._table_of
        joining, sizes = [*self._joining[r][:-1], self._zeros], [*map(len, tables[:-1]), 0]
        own, with_p = table_of[p][r], self._next[p]
        size, back = sizes[own], joining[own]
        fees = {other: self._fee(r, p, size, other) for other in set(sizes)}
        for q in partners:
            if (t := table_of[q][r]) == own:
                continue
            parted = ((t != bench) + (own != bench)) * with_p[q]
            cost = aim * (joining[t][p] - leaving[p] + back[q] - leaving[q] - parted)
            if (other := sizes[t]) != size and cost + fees[other] < limit + _MARGIN:
                cost += fees[other] + self._fee(r, q, other, size)
                self._spent += 3
            elif other != size:
                continue
            if cost < limit:
                limit = min(limit, cost + _MARGIN)
                moves.append((cost + chance() / 20, (r, p, q, t)))
        for t, other in enumerate(sizes if size - 1 in fees and venue.may_change_size(own) else ()):
            cost = aim * (joining[t][p] - leaving[p])
            if 0 < other == size - 1 and cost < limit + _MARGIN and venue.may_change_size(t):
                cost += sum(self._fee(r, q, size, other) for q in tables[own] if q != p)
                cost += sum(self._fee(r, q, other, size) for q in tables[t])
                self._spent += 3 * size
                moves.append((cost + chance() / 20, (r, p, None, t)))
        return limit

    def _fee(self, r: int, p: int, old: int, new: int) -> float:
        """What it costs in turns and byes that a player's table is of another size."""
        weights, turns = self._weights, self._tallies.turns
        before, after = self._shortfall[old], self._shortfall[new]
        fee = 0.0
        for k in range(before, after):
            fee += weights.turns * (turns[k][p] - self._usual[k] + 0.5)
        for k in range(after, before):
            fee -= weights.turns * (turns[k][p] - self._usual[k] - 0.5)
        if more := (not new) - (not old):
            fee += weights.byes * (self._unfair(p, more) - self._unfair(p, 0))
            fee += weights.running * more * self._byes_beside(r, p)
        return fee

    def _byes_beside(self, r: int, p: int) -> int:
        places, bench = self._table_of[p], self._bench
        before = places[r - 1] == bench if r else p in self._out_before
        return before + (places[r + 1 : r + 2] == [bench])

    def _spreading(self, move: Move) -> float:
        """What a move adds to the squares of the players' and the pairs' repeats."""
        r, p, q, t = move
        own, more, pairs = self._table_of[p][r], dict[int, int](), 0
        for mover, table, sign in ((p, own, -1), (p, t, 1), (q, t, -1), (q, own, 1)):
            if mover is None or table == self._bench:
                continue
            times = self._times[mover]
            for other in self._tables[r][table]:
                if (fewer := times[other] - (sign < 0)) > 0 and other != p and other != q:
                    more[mover] = more.get(mover, 0) + sign
                    more[other] = more.get(other, 0) + sign
                    pairs += sign * (fewer - 1)
        repeats, mean = self._tallies.repeats, self._mean
        players = sum(change * (repeats[x] - mean + change / 2) for x, change in more.items())
        return self._weights.repeats * players + self._weights.pairs * pairs

    def _make(self, move: Move, until: int) -> None:
        r, p, _, other = move
        tables = [self._tables[r][t] for t in (self._table_of[p][r], other) if t != self._bench]
        for table in tables:
            self._tallies.count_turn(table, self._shortfall[len(table)], -1)
        super()._make(move, until)
        for table in tables:
            self._tallies.count_turn(table, self._shortfall[len(table)], 1)

    def _count_bye(self, r: int, player: int, more: int) -> None:
        super()._count_bye(r, player, more)
        self._tallies.byes_running += more * self._byes_beside(r, player)

    def _count_meeting(self, a: int, b: int, more: int) -> None:
        if fewer := self._times[a][b] - (more < 0):
            self._tallies.repeats[a] += more
            self._tallies.repeats[b] += more
            self._tallies.pair_squares += more * (2 * fewer - 1)
        super()._count_meeting(a, b, more)
