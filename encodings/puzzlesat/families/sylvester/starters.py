"""Splits Sylvester's problem under the cyclic group of order v - 2 into a few hundred cases.

Name the moved players by Z(n), n = v - 2, and take as base week the one in which both fixed
players meet 0. The other pairs that join a fixed player in that week cover each non-zero
element once, because it is a Kirkman week. They have distinct differences, because a second
pair with the same difference would be a translate, and repeat a triple in another week. So
they are a starter of Z(n), and the two fixed players' starters share no pair.

Multiplying by a unit and swapping the fixed players map solutions to solutions, so one case of
each orbit is enough, together with the relabellings that lead to the others.
"""

from collections.abc import Iterator
from itertools import product
from math import gcd

from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.action import Action, Permutation, cycles

Starter = frozenset[tuple[int, int]]
Case = tuple[list[Subset], list[Permutation]]
# Z(13) has 133 starters; Z(19) has 25,905, and its pairs of starters are too many to list.
LARGEST_ORDER = 15


def starter_cases(action: Action) -> list[Case] | None:
    """The base week's triples with one fixed player, and the relabellings, for each case."""
    if len(action.players) != 1:
        return None
    *fixed, name = sorted(cycles(action.players[0]), key=len)
    if [len(cycle) for cycle in fixed] != [1, 1] or not 1 < len(name) <= LARGEST_ORDER:
        return None
    n, (a, b) = len(name), (cycle[0] for cycle in fixed)

    def relabelling(unit: int, swap: bool) -> Permutation:
        image = {name[x]: name[unit * x % n] for x in range(n)} | {
            a: b if swap else a,
            b: a if swap else b,
        }
        return tuple(image[player] for player in range(n + 2))

    units = [unit for unit in range(1, n) if gcd(unit, n) == 1]
    starters = list(_starters(n, frozenset(range(1, n)), frozenset()))
    seen: set[tuple[Starter, Starter]] = set()
    cases = []
    for first, second in product(starters, repeat=2):
        if first & second or (first, second) in seen:
            continue
        relabellings = []
        for unit, swap in product(units, (False, True)):
            one, other = _multiplied(first, unit, n), _multiplied(second, unit, n)
            if (image := (other, one) if swap else (one, other)) not in seen:
                seen.add(image)
                relabellings.append(relabelling(unit, swap))
        triples: list[Subset] = [(a, name[x], name[y]) for x, y in sorted(first)]
        cases.append((triples + [(b, name[x], name[y]) for x, y in sorted(second)], relabellings))
    return cases


def _starters(n: int, free: frozenset[int], differences: frozenset[int]) -> Iterator[Starter]:
    if not free:
        yield frozenset()
        return
    x, *others = sorted(free)
    for y in others:
        if y - x not in differences:
            for rest in _starters(n, free - {x, y}, differences | {y - x, n - y + x}):
                yield rest | {(x, y)}


def _multiplied(starter: Starter, unit: int, n: int) -> Starter:
    images = ((unit * x % n, unit * y % n) for x, y in starter)
    return frozenset((min(pair), max(pair)) for pair in images)
