"""Tabu search on swaps within a round.

Tables of what it costs each player to join and to leave each group price a swap in one step.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from math import inf
from operator import add, sub
from random import Random

from puzzlesat.families.events.venue import Score, Seating, Venue, meetings

_BARRED = 1_000_000  # more than any swap can gain
_SWAPS_A_STEP = 800  # that are compared, roughly
_LONGEST_TENURES = (2, 4, 8)  # a run takes one; large events like it short
_SHARE_OF_STRANGERS = 0.9  # of the steps
_STEPS_TO_REWEIGH = 8
Move = tuple[int, int, int | None, int]  # round, player, partner if any, the other table


@dataclass(frozen=True)
class Prices:
    """A repeat costs 1, and `surcharge` more if it takes its pair above `cap` meetings."""

    cap: int
    surcharge: int

    def of_meeting(self, number: int) -> int:
        return 0 if number <= 1 else 1 if number <= self.cap else 1 + self.surcharge


class Tabu:
    """Those who sit out are at one more table, the bench, where nobody meets.

    The `hosts` of each round stay where they are.
    """

    def __init__(
        self, venue: Venue, seating: Seating, prices: Prices, random: Random, hosts: list[list[int]]
    ) -> None:
        self._venue, self._random, self._bench = venue, random, len(venue.sizes)
        everyone = range(venue.players)
        self._price = list(map(prices.of_meeting, range(venue.rounds + len(venue.given) + 2)))
        self._hosts = list(map(set, hosts))
        self._is_crowded = venue.new_meetings > venue.open_pairs and not venue.is_capped
        self._count_meetings(seating)
        self._tables = [
            [*map(list, tables), sorted(set(everyone).difference(*tables))] for tables in seating
        ]
        self._table_of = [[self._bench] * venue.rounds for _ in everyone]
        self._leaving = [[0] * venue.players for _ in seating]
        self._joining = []
        for r, tables in enumerate(seating):
            rows = [list(map(sum, zip(*(self._next[p] for p in t), strict=True))) for t in tables]
            self._joining.append([*rows, [0] * venue.players])  # the bench's is never read
            for t, table in enumerate(tables):
                for p in table:
                    self._table_of[p][r] = t
                    self._leaving[r][p] = sum(self._last(p, other) for other in table)
        self._byes = [places.count(self._bench) for places in self._table_of]
        self._unfairness = sum(self._unfair(p, 0) for p in everyone)
        self._bye_weight = 1
        self._frozen_until = [[0] * venue.players for _ in seating]

    def _count_meetings(self, seating: Seating) -> None:
        venue, new = self._venue, meetings(seating)
        times = new + venue.past
        self._times, self._toll, self._next = (
            [[0] * venue.players for _ in range(venue.players)] for _ in range(3)
        )
        for a, b in venue.barred:
            self._toll[a][b] = self._toll[b][a] = self._next[a][b] = self._next[b][a] = _BARRED
        for (a, b), count in times.items():
            if b < venue.players:
                self._times[a][b] = self._times[b][a] = count
                self._next[a][b] = self._next[b][a] = self._toll[a][b] + self._price[count + 1]
        self._pairs_meeting = Counter(times.values())
        self._most = max(self._pairs_meeting, default=0)
        self._repeats = times.total() - len(times)
        self._clashes = sum(new[pair] for pair in venue.barred)

    def run(self, effort: float, enough: Score) -> tuple[Seating, bool]:
        """The best seating on the way, and whether it keeps the rules. Effort is about in µs."""
        venue, best_rank, best = self._venue, None, None
        seats_a_step = max(2, _SWAPS_A_STEP // venue.players)
        step_effort = (
            0.2 * seats_a_step * venue.players
            + venue.players
            + max(venue.sizes) * (4 + venue.rounds)
        )
        cost = lowest = 0.0
        is_at_best, tenure = False, self._random.choice(_LONGEST_TENURES)
        for step in range(1, int(effort / step_effort) + 2):
            if not self._clashes and not self._unfairness:
                now = venue.rank(Score(self._most, self._repeats))
                if best_rank is None or now < best_rank:
                    best_rank, is_at_best = now, True
                    if now <= venue.rank(enough):
                        break
            if venue.sitting_out and step % _STEPS_TO_REWEIGH == 0:
                self._bye_weight = max(1, self._bye_weight + (1 if self._unfairness else -1))
            change, move = self._best_move(self._troubled(seats_a_step), step, lowest - cost)
            if move:
                if is_at_best:
                    best, is_at_best = self._seating(), False
                self._make(move, step + self._random.randint(tenure // 4, tenure))
                cost += change
                lowest = min(lowest, cost)
        return best if best and not is_at_best else self._seating(), best_rank is not None

    def _seating(self) -> Seating:
        return [list(map(list, tables[:-1])) for tables in self._tables]

    def _last(self, a: int, b: int) -> int:
        """What parting a pair saves."""
        return self._price[self._times[a][b]] + self._toll[a][b]

    def _unfair(self, player: int, more: int) -> int:
        (least, most), byes = self._venue.byes[player], self._byes[player] + more
        return max(least - byes, byes - most, 0)

    def _troubled(self, wanted: int) -> list[tuple[int, int]]:
        """Some seats whose player has a reason to move."""
        venue, random = self._venue, self._random
        seats: list[tuple[int, int]] = []
        if self._is_crowded and not self._clashes and random.random() < _SHARE_OF_STRANGERS:
            seats = self._of_strangers()
        first, least = random.randrange(venue.rounds), _BARRED if self._clashes else 1
        for r in chain(range(first, venue.rounds), range(first)):
            if len(seats) >= 2 * wanted:
                break
            seats += [(r, p) for p, cost in enumerate(self._leaving[r]) if cost >= least]
        if self._hosts[0]:
            seats = [(r, p) for r, p in seats if p not in self._hosts[r]]
        if len(seats) > wanted:
            seats = random.sample(seats, wanted)
        if self._unfairness:
            p = random.choice([p for p in range(venue.players) if self._unfair(p, 0)])
            is_to_play = self._byes[p] > venue.byes[p][1]
            places = enumerate(self._table_of[p])
            rounds = [r for r, t in places if (t == self._bench) == is_to_play]
            seats += [(r, p) for r in rounds if p not in self._hosts[r]]
        return seats

    def _of_strangers(self) -> list[tuple[int, int]]:
        """Where most seats hold a repeat, those of a pair that has not met are the better guess."""
        players = self._venue.players
        first = self._random.randrange(players)
        for p in range(first - players, first):
            if self._next[p].count(0) > 1:
                strangers = [q for q, cost in enumerate(self._next[p]) if not cost]
                strangers.remove(p := p % players)
                pair = p, self._random.choice(strangers)
                return [
                    (r, q)
                    for q in pair
                    for r, t in enumerate(self._table_of[q])
                    if t != self._bench
                ]
        return []

    def _best_move(
        self, seats: list[tuple[int, int]], step: int, record: float
    ) -> tuple[float, Move | None]:
        """A player who has just moved stays, unless the change is below the record."""
        venue, bench = self._venue, self._bench
        least, moves = inf, list[Move]()
        for r, p in seats:
            tables, joining, leaving = self._tables[r], self._joining[r], self._leaving[r]
            frozen_until, own, with_p = self._frozen_until[r], self._table_of[p][r], self._next[p]
            is_free, joining_own, smaller = (
                frozen_until[p] < step,
                joining[own],
                len(tables[own]) - 1,
            )
            hosts = self._hosts[r]
            others: list[tuple[int, int, int | None, int]] = []
            for t in range(bench if own != bench else 0):
                if t == own:
                    continue
                base = joining[t][p] - leaving[p]
                for q in tables[t]:
                    change = base + joining_own[q] - leaving[q] - 2 * with_p[q]
                    if change > least or q in hosts:
                        continue
                    if (is_free and frozen_until[q] < step) or change < record:
                        if change < least:
                            least, moves = change, []
                        moves.append((r, p, q, t))
                if len(tables[t]) == smaller and venue.may_change_size(t):
                    others += [(base, p, None, t)] if venue.may_change_size(own) else []
            if venue.sitting_out:
                others += self._bench_swaps(r, p)
            for change, mover, partner, t in others:
                is_open = is_free and (partner is None or frozen_until[partner] < step)
                if change <= least and is_open:
                    if change < least:
                        least, moves = change, []
                    moves.append((r, mover, partner, t))
        return least, self._random.choice(moves) if moves else None

    def _bench_swaps(self, r: int, p: int) -> list[tuple[int, int, int | None, int]]:
        tables, own = self._tables[r], self._table_of[p][r]
        swaps: list[tuple[int, int, int | None, int]] = []
        for t in range(self._bench) if own == self._bench else [self._bench]:
            for q in tables[t]:
                out, back = (q, p) if own == self._bench else (p, q)
                if out not in self._hosts[r]:
                    joins = self._joining[r][min(own, t)][back] - self._next[p][q]
                    unfair = self._unfair(out, 1) + self._unfair(back, -1)
                    unfair -= self._unfair(p, 0) + self._unfair(q, 0)
                    swaps.append(
                        (joins - self._leaving[r][out] + self._bye_weight * unfair, p, q, t)
                    )
        return swaps

    def _make(self, move: Move, until: int) -> None:
        r, p, q, other = move
        own = self._table_of[p][r]
        journeys = [(p, other)] if q is None else [(p, other), (q, own)]
        for player, _ in journeys:
            self._unseat(r, player)
        for player, table in journeys:
            self._seat(r, player, table)
            self._frozen_until[r][player] = until

    def _unseat(self, r: int, p: int) -> None:
        t, leaving = self._table_of[p][r], self._leaving[r]
        self._tables[r][t].remove(p)
        if t == self._bench:
            self._count_bye(r, p, -1)
            return
        self._table_of[p][r], leaving[p] = self._bench, 0
        self._joining[r][t] = list(map(sub, self._joining[r][t], self._next[p]))
        for other in self._tables[r][t]:
            leaving[other] -= self._last(p, other)
            self._count_meeting(p, other, -1)

    def _seat(self, r: int, p: int, t: int) -> None:
        if t == self._bench:
            self._count_bye(r, p, 1)
        else:
            for other in self._tables[r][t]:
                self._count_meeting(p, other, 1)
                cost = self._last(p, other)
                self._leaving[r][other] += cost
                self._leaving[r][p] += cost
            self._joining[r][t] = list(map(add, self._joining[r][t], self._next[p]))
        self._tables[r][t].append(p)
        self._table_of[p][r] = t

    def _count_bye(self, r: int, player: int, more: int) -> None:
        self._unfairness += self._unfair(player, more) - self._unfair(player, 0)
        self._byes[player] += more

    def _count_meeting(self, a: int, b: int, more: int) -> None:
        old, price = self._times[a][b], self._price
        new = self._times[a][b] = self._times[b][a] = old + more
        self._pairs_meeting[old] -= 1
        self._pairs_meeting[new] += 1
        if new > self._most or not self._pairs_meeting[self._most]:
            self._most = new
        if old and new:
            self._repeats += more
        if self._toll[a][b]:
            self._clashes += more
        tables_a, tables_b = self._table_of[a], self._table_of[b]
        if change := price[new + 1] - price[old + 1]:
            self._next[a][b] = self._next[b][a] = self._next[a][b] + change
            for joining, s, t in zip(self._joining, tables_a, tables_b, strict=True):
                joining[s][b] += change
                joining[t][a] += change
        if change := price[new] - price[old]:
            for leaving, s, t in zip(self._leaving, tables_a, tables_b, strict=True):
                if s == t != self._bench:
                    leaving[a] += change
                    leaving[b] += change
