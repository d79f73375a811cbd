"""Schedules whose rounds are the images of a few base rounds under a group Z_a x Z_b.

The pairs of one orbit meet equally often, so a few seats decide everything. Simulated annealing
fills them. The rules need not be symmetric: an orbit costs what its pairs cost together.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, product
from math import exp
from random import Random

from puzzlesat.families.events.tabu import Prices
from puzzlesat.families.events.venue import Seating, Venue

_BROKEN_RULE = 4  # in repeats
# In repeats of one whole orbit. The best swaps settle between the two.
_HOT, _COLD = 0.3, 0.2
_LARGEST_ORDER = 64
Shape = tuple[int, int]


@dataclass(frozen=True)
class Rotation:
    """The group, and each orbit of players as the quotient of it that it is."""

    group: Shape
    orbits: tuple[Shape, ...]

    @property
    def order(self) -> int:
        return self.group[0] * self.group[1]

    def permutations(self, players: list[int]) -> list[dict[int, int]]:
        places = [
            (o, x, y) for o, (a, b) in enumerate(self.orbits) for x in range(a) for y in range(b)
        ]
        at = dict(zip(places, players, strict=True))
        return [
            {
                player: at[o, (x + i) % self.orbits[o][0], (y + j) % self.orbits[o][1]]
                for (o, x, y), player in at.items()
            }
            for i, j in product(*map(range, self.group))
        ]


def orders(venue: Venue) -> list[int]:
    """Those that give the rounds exactly, thrice as often as those that miss by one."""
    largest = min(venue.players, venue.rounds + 1, _LARGEST_ORDER) if venue.rounds > 1 else 0
    exact = [n for n in range(2, largest + 1) if venue.rounds % n == 0]
    return 3 * exact + [n for n in range(4, largest + 1) if venue.rounds % n in (1, n - 1)]


def some_rotation(venue: Venue, random: Random) -> Rotation:
    choices = orders(venue)
    [order] = random.choices(choices, weights=choices)
    b = random.choice([b for b in _divisors(order) if order // b % b == 0])
    group = (order // b, b)
    full, left = divmod(venue.players, order)
    if full > 1 and left + order <= len(venue.sizes) and random.random() < 0.25:
        full, left = full - 1, left + order
    orbits = [group] * full
    quotients = [shape for shape in product(*map(_divisors, group)) if shape != group]
    while left:
        orbits.append(random.choice([(x, y) for x, y in quotients if x * y <= left]))
        left -= orbits[-1][0] * orbits[-1][1]
    return Rotation(group, (*orbits[:full], *sorted(orbits[full:])))


def _divisors(number: int) -> list[int]:
    return [d for d in range(1, number + 1) if number % d == 0]


def rotated(
    venue: Venue, rotation: Rotation, prices: Prices, effort: float, random: Random
) -> Seating:
    """Rough rounds: there may be one too many or too few, and they may break rules."""
    # Those who must not meet go into the same orbits, where they close the fewest orbits of pairs.
    apart = [venue.number[player] for line in venue.rules.apart for player in line.players]
    players = list(dict.fromkeys([*venue.hosts, *apart, *range(venue.players)]))
    images = rotation.permutations(players)
    bases = max(1, round(venue.rounds / rotation.order))
    base_rounds = _Annealing(venue, images, bases, prices, random).run(effort)
    return [[[image[p] for p in t] for t in tables] for tables in base_rounds for image in images]


class _Annealing:
    """A counter for each orbit of pairs and of byes, with the cost of each further count."""

    def __init__(
        self, venue: Venue, images: list[dict[int, int]], bases: int, prices: Prices, random: Random
    ) -> None:
        self._venue, self._images, self._bases, self._random = venue, images, bases, random
        self._steps: list[list[int]] = []
        self._orbit = [[-1] * venue.players for _ in range(venue.players)]
        known: dict[object, list[int]] = {}
        for a, b in combinations(range(venue.players), 2):
            if self._orbit[a][b] < 0:
                pairs = {(min(g[a], g[b]), max(g[a], g[b])) for g in images}
                for x, y in pairs:
                    self._orbit[x][y] = self._orbit[y][x] = len(self._steps)
                kinds = tuple(sorted((venue.past[pair], pair in venue.barred) for pair in pairs))
                if kinds not in known:
                    known[kinds] = self._pair_steps(Counter(kinds), prices)
                self._steps.append(known[kinds])
        for p in range(venue.players):  # a player's bye is on the diagonal
            if self._orbit[p][p] < 0:
                orbit = {g[p] for g in images}
                for x in orbit:
                    self._orbit[x][x] = len(self._steps)
                self._steps.append(self._bye_steps(orbit))

    def _pair_steps(self, kinds: Counter[tuple[int, bool]], prices: Prices) -> list[int]:
        each = len(self._images) // kinds.total()
        return [
            sum(
                pairs * (prices.of_meeting(past + meeting + 1) + _BROKEN_RULE * is_barred)
                for (past, is_barred), pairs in kinds.items()
                for meeting in range(count * each, (count + 1) * each)
            )
            for count in range(self._bases * kinds.total() + 1)
        ]

    def _bye_steps(self, orbit: set[int]) -> list[int]:
        each, limits = len(self._images) // len(orbit), [self._venue.byes[p] for p in orbit]
        costs = [
            sum(max(least - count * each, count * each - most, 0) for least, most in limits)
            for count in range(self._bases * len(orbit) + 2)
        ]
        return [_BROKEN_RULE * (costs[at + 1] - costs[at]) for at in range(len(costs) - 1)]

    def run(self, effort: float) -> Seating:
        venue, orbit, steps, chance = self._venue, self._orbit, self._steps, self._random.random
        count, tables = venue.players, len(venue.sizes)
        counts, cost = [0] * len(steps), 0
        rounds = [self._shuffled() for _ in range(self._bases)]
        seats = [[(t, i) for t in groups for i in range(len(t))] for groups in rounds]
        for groups in rounds:
            met = [orbit[a][b] for table in groups[:tables] for a, b in combinations(table, 2)]
            for o in (*met, *(orbit[p][p] for p in groups[tables])):
                cost += steps[o][counts[o]]
                counts[o] += 1
        floor = sum(step for row in steps for step in row if step < 0)
        lowest, best = cost, [list(map(list, groups[:tables])) for groups in rounds]
        trials = int(effort / (2 + max(venue.sizes))) + 1
        heat, cooling = _HOT * len(self._images), (_COLD / _HOT) ** (1 / trials)
        for _ in range(trials):
            heat *= cooling
            r = int(chance() * self._bases)
            (one, i), (other, j) = seats[r][int(chance() * count)], seats[r][int(chance() * count)]
            if one is other:
                continue
            p, q, bench = one[i], other[j], rounds[r][tables]
            with_p, with_q = orbit[p], orbit[q]
            if one is bench:
                lost, won = [with_p[p]], [with_q[q]]
            else:
                lost, won = [with_p[x] for x in one if x != p], [with_q[x] for x in one if x != p]
            if other is bench:
                lost.append(with_q[q])
                won.append(with_p[p])
            else:
                for x in other:
                    if x != q:
                        lost.append(with_q[x])
                        won.append(with_p[x])
            change = 0
            for o in lost:
                counts[o] -= 1
                change -= steps[o][counts[o]]
            for o in won:
                change += steps[o][counts[o]]
                counts[o] += 1
            if change <= 0 or chance() < exp(-change / heat):
                one[i], other[j] = q, p
                cost += change
                if cost < lowest:
                    lowest, best = cost, [list(map(list, groups[:tables])) for groups in rounds]
                    if cost == floor:
                        break
                continue
            for o in won:
                counts[o] -= 1
            for o in lost:
                counts[o] += 1
        return best

    def _shuffled(self) -> list[list[int]]:
        """The tables, and then the bench."""
        waiting = self._random.sample(range(self._venue.players), self._venue.players)
        return [*([waiting.pop() for _ in range(size)] for size in self._venue.sizes), waiting]
