"""The groups that the automatic search tries: translations of a ring, and one multiplier."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import gcd, lcm, prod
from operator import getitem

from puzzlesat.problems.conditions import factorised
from puzzlesat.symmetry.action import Permutation, order_of, power


@dataclass(frozen=True, order=True)
class Ring:
    """The integers modulo prime ** exponent, or the field of that size."""

    prime: int
    exponent: int
    is_field: bool = False
    multiplier: int = 1  # the order of the unit that multiplies it

    @property
    def size(self) -> int:
        return int(self.prime**self.exponent)

    def __str__(self) -> str:
        name = f"F{self.size}" if self.is_field else f"Z{self.size}"
        return name if self.multiplier == 1 else f"{name}[{self.multiplier}]"

    def translations(self) -> list[Permutation]:
        if not self.is_field:
            return [tuple((x + 1) % self.size for x in range(self.size))]
        steps = [self.prime**place for place in range(self.exponent)]
        return [tuple(_add(x, step, self.prime) for x in range(self.size)) for step in steps]

    def multiplication(self) -> Permutation:
        unit = unit_of_largest_order(self.prime, self.exponent, self.is_field)
        return power(unit, order_of(unit) // self.multiplier)


@dataclass(frozen=True)
class AffineGroup:
    """The maps x -> u^k x + t on a product of rings. Without a multiplier it is abelian."""

    rings: tuple[Ring, ...]

    @property
    def translation_count(self) -> int:
        return prod(ring.size for ring in self.rings)

    @property
    def multiplier(self) -> int:
        return lcm(*(ring.multiplier for ring in self.rings))

    @property
    def order(self) -> int:
        return self.translation_count * self.multiplier

    def __str__(self) -> str:
        return "x".join(map(str, self.rings))

    def generators(self) -> list[Permutation]:
        """The translations and then any multiplier, on the disjoint union of the rings."""
        points = sum(ring.size for ring in self.rings)
        found, multiplier, start = [], [], 0
        for ring in self.rings:
            for translation in ring.translations():
                shifted = [start + x for x in translation]
                found.append((*range(start), *shifted, *range(start + ring.size, points)))
            multiplier += [start + x for x in ring.multiplication()]
            start += ring.size
        return [*found, tuple(multiplier)] if self.multiplier > 1 else found

    def on_elements(self) -> tuple[list[Permutation], Permutation]:
        """The translations and the multiplier, on the product of the rings. Its zero is 0."""
        points = list(product(*(range(ring.size) for ring in self.rings)))
        number = {point: index for index, point in enumerate(points)}
        translations = [
            tuple(number[(*x[:i], step[x[i]], *x[i + 1 :])] for x in points)
            for i, ring in enumerate(self.rings)
            for step in ring.translations()
        ]
        maps = [ring.multiplication() for ring in self.rings]
        return translations, tuple(number[tuple(map(getitem, maps, x))] for x in points)


def affine_groups(translations: int, largest_multiplier: int) -> Iterator[AffineGroup]:
    """Every abelian group of this order, alone and with each multiplier."""
    for multiplier in range(1, largest_multiplier + 1):
        choices = [_ring_products(p, e, multiplier) for p, e in factorised(translations).items()]
        for parts in product(*choices):
            group = AffineGroup(tuple(ring for part in parts for ring in part))
            if group.multiplier == multiplier:
                yield group


def fields(size: int) -> tuple[Ring, ...]:
    """The field of each prime power in the size, with a multiplier of the largest order."""
    return tuple(Ring(p, e, e > 1, p**e - 1) for p, e in factorised(size).items())


@cache
def _ring_products(prime: int, exponent: int, multiplier: int) -> list[tuple[Ring, ...]]:
    """Products of order prime ** exponent, in which the multiplier acts on at most one ring."""
    found = [tuple(Ring(prime, e) for e in parts) for parts in _partitions(exponent, exponent)]
    for e, is_field in product(range(1, exponent + 1), (False, True)):
        units = order_of(unit_of_largest_order(prime, e, is_field))
        if (order := gcd(units, multiplier)) > 1 and (e > 1 or not is_field):
            for parts in _partitions(exponent - e, exponent):
                found.append((Ring(prime, e, is_field, order), *(Ring(prime, k) for k in parts)))
    return found


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))


@cache
def unit_of_largest_order(prime: int, exponent: int, is_field: bool) -> Permutation:
    size = prime**exponent
    if not is_field:
        units = (u for u in range(1, size) if u % prime)
        return max((tuple(u * x % size for x in range(size)) for u in units), key=order_of)
    # Elements are polynomials in base `prime`. Multiply by X, where X ** exponent is `rule`;
    # the rule is a primitive polynomial when that runs through all non-zero elements.
    for rule in range(1, size):
        multiples = [0]
        for _ in range(prime - 1):
            multiples.append(_add(multiples[-1], rule, prime))
        times_x = tuple(
            _add(x * prime % size, multiples[x * prime // size], prime) for x in range(size)
        )
        if rule % prime and order_of(times_x) == size - 1:
            return times_x
    raise AssertionError("every finite field has a primitive element")


def _add(x: int, y: int, prime: int) -> int:
    """Digit by digit, without carries."""
    return (x + y) % prime + prime * _add(x // prime, y // prime, prime) if x and y else x + y
