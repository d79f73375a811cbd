"""Whether groups have the shape of rounds or of blocks. Nothing here asks who meets whom."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from enum import IntEnum
from itertools import chain
from math import comb
from typing import TypeVar

from puzzlesat.formats.readers.names import likeness

T = TypeVar("T")
Names = tuple[str, ...]
Rounds = Sequence[Sequence[Names]]

FEW_SLIPS = 3
_ROUNDS_LOOKED_AT = 40  # the first rounds of a large design show its shape


class Fit(IntEnum):
    """How nearly each round seats everyone once."""

    NONE = 0
    LOOSE = 1  # up to half of the seats are doubled, empty or taken by strangers
    CLOSE = 2  # up to a sixth are; or most rounds have no flaw; or players only sit out
    EXACT = 3


def flat(lists: Iterable[Iterable[T]]) -> list[T]:
    return list(chain.from_iterable(lists))


def most(truths: Iterable[object]) -> bool:
    """More than half."""
    votes = list(map(bool, truths))
    return 2 * sum(votes) > len(votes)


def nearly_all(truths: Iterable[object]) -> bool:
    """Three in four, so that a slip in a small file leaves its notation plain."""
    votes = list(map(bool, truths))
    return 4 * sum(votes) >= 3 * len(votes) > 0


def recur(values: Collection[Hashable]) -> bool:
    """Whether most of the values occur again, as players do and groups do not."""
    return 2 * sum(times for times in Counter(values).values() if times > 1) > len(values)


def usual(numbers: Iterable[int]) -> int:
    """The commonest, and of those the largest."""
    times = Counter(numbers)
    return max(times, key=lambda number: (times[number], number), default=0)


def are_even(groups: Collection[Collection[str]]) -> bool:
    """Whether nearly all have one size, or two that differ by one."""
    size = usual(map(len, groups))
    return any(nearly_all(len(g) in (size, size + step) for g in groups) for step in (1, -1))


def are_sets(groups: Collection[Collection[str]]) -> bool:
    """Whether no more than one of the groups, or one in ten, holds a value twice."""
    return sum(len({*group}) < len(group) for group in groups) <= max(len(groups) // 10, 1)


def _seatings(rounds: Rounds) -> list[list[str]]:
    """Who is in each round, in one spelling unless a round has two that are alike."""
    seatings = list(map(flat, rounds))
    alike = {name: likeness(name) for name in {*flat(seatings)}}
    if len({*alike.values()}) == len(alike):
        return seatings
    folded = [list(map(alike.__getitem__, seated)) for seated in seatings]
    is_safe = all(len({*a}) == len({*b}) for a, b in zip(seatings, folded, strict=True))
    return folded if is_safe else seatings


class Seats:
    """Who is in which round. A flaw is a seat that is doubled, empty or taken by a stranger."""

    def __init__(self, rounds: Rounds) -> None:
        seatings = _seatings(rounds)
        self.count = sum(map(len, seatings))
        self.present = list(map(set, seatings))
        self.attendance = Counter(flat(self.present))
        regulars = {p for p, times in self.attendance.items() if 2 * times >= len(rounds)}
        is_settled = usual(self.attendance.values()) > 2
        self.regulars = regulars
        self.strangers = {p for p, times in self.attendance.items() if times == 1 and is_settled}
        self.flaws = [
            len(seated) - len(here & regulars) + len(regulars - here)
            for seated, here in zip(seatings, self.present, strict=True)
        ]


def fit(rounds: Rounds) -> Fit:
    rounds = rounds[:_ROUNDS_LOOKED_AT]
    if len(rounds) < 2 or most(len(groups) < 2 for groups in rounds):
        return Fit.NONE
    seats = Seats(rounds)
    if not (flaws := sum(seats.flaws)):
        return Fit.EXACT
    have_byes = len({*map(len, seats.present)}) == 1 and 3 * flaws <= seats.count
    is_first_full = len(seats.present[0]) == len(seats.attendance)
    only_lack = seats.count == seats.attendance.total() and (have_byes or is_first_full)
    if 6 * flaws <= seats.count or most(not flaw for flaw in seats.flaws) or only_lack:
        return Fit.CLOSE
    return Fit.LOOSE if 2 * flaws <= seats.count else Fit.NONE


def is_scrambled(rounds: Rounds) -> bool:
    """Whether so many seats are doubled or taken by strangers that a misreading is likelier."""
    seatings = _seatings(rounds[:_ROUNDS_LOOKED_AT])
    attendance = Counter(flat(map(set, seatings)))
    sound = sum(times for times in attendance.values() if times > 1)
    always_doubled = nearly_all(len({*seated}) < len(seated) for seated in seatings)
    seats = sum(map(len, seatings))
    if most(len(seated) > 2 * len({*seated}) for seated in seatings):
        return True
    slips = [min(len(s) - sum(attendance[p] > 1 for p in {*s}), 2) for s in seatings]
    are_many = sum(slips) > max(FEW_SLIPS, seats // 12) or sum(map(bool, slips)) > max(
        FEW_SLIPS, 3 * len(slips) // 4
    )
    is_settled = usual(attendance.values()) > 2
    return len(seatings) > 2 and (always_doubled or (is_settled and are_many) or sound < seats / 2)


def surplus(blocks: Sequence[Names], strength: int = 2) -> int:
    """By count alone, how many more pairs the blocks hold than their players make."""
    return sum(comb(len(b), strength) for b in blocks) - comb(len({*flat(blocks)}), strength)


def are_sizes(text: str, v: int, k: int, b: int) -> bool:
    """Whether its numbers are v players and b groups of k, in an order that people write."""
    g = -(-v // k)
    w, r = b // g, b * k // v
    orders = [(v,), (b,), (w,), (v, b), (b, v), (v, k), (b, k), (v, w), (w, v), (g, k), (g, k, w)]
    orders += [(w, g, k), (v, k, w), (v, w, k), (v, g, w), (v, k, 1), (v, b, k), (v, k, b)]
    orders += [(v, g, k, w), (v, k, g, w), (2, v, k, 1), (v, b, r, k, 1)]
    return tuple(map(int, re.findall(r"\d{1,9}", text[:99]))) in orders
