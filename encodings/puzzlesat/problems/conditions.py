"""Arithmetic that a design's sizes must satisfy: what refutes them, and what bounds them."""

from functools import lru_cache
from math import comb, gcd, isqrt

from puzzlesat.problems.rules import Rules
from puzzlesat.words import plural

_LARGEST_FACTORISED = 10**12  # by trial division, within a tenth of a second


def obstruction(rules: Rules) -> str | None:
    """Why no design has each set in exactly `most` blocks, if arithmetic shows that."""
    if reason := indivisibility(rules):
        return reason
    t, v, index = rules.strength, rules.players, rules.least
    if rules.holes:
        if len(rules.holes) < (needed := rules.sizes[0] + rules.is_frame):
            return f"a block of {rules.sizes[0]} needs at least {needed} holes"
        return None
    if rules.is_simple and index > _holders(rules, index):
        return f"{t} players lie in fewer than {index} different blocks"
    if len(rules.sizes) > 1 or not 2 <= t < rules.size < v:
        return None
    # The blocks through t - 2 players are a 2-design on the others.
    v, k = v - t + 2, rules.size - t + 2
    if v < (least := -(-k * (k - 1) // index) + 1):
        return f"by Fisher's inequality, more than one block needs at least {least + t - 2} players"
    degree = index * (v - 1) // (k - 1)
    if rules.rounds and t == 2 and degree < k + index:
        return f"by Bose's inequality it needs at least {k + index} rounds, but it has {degree}"
    if degree == k:
        return _bruck_ryser_chowla(v, k, index)
    if degree == k + index and index <= 2:  # Hall and Connor (1954): it is a residual design
        reason = _bruck_ryser_chowla(v + degree, degree, index)
        return reason and f"it would extend to a symmetric design, and {reason}"
    return None


def indivisibility(rules: Rules) -> str | None:
    """A number of blocks or rounds that would be no whole number."""
    t, v, sizes = rules.strength, rules.players, rules.sizes
    for held in reversed(range(t)):
        each = gcd(*(comb(k - held, t - held) for k in sizes))
        counts = {comb(v - held, t - held)}
        if rules.holes:
            counts = {v - hole for hole in rules.holes} if held else {rules.subset_count(t)}
        for sets in sorted(rules.least * count for count in counts):
            if sets % each:
                which = f" that hold {plural(held, 'given player')}" if held else ""
                if len(sizes) == 1:
                    return f"the number of blocks{which} would be {sets}/{each}"
                return f"the blocks{which} cover a multiple of {each} sets, and not {sets}"
    if not rules.rounds:
        return None
    seatings = {v - hole for hole in rules.holes} if rules.is_frame else {v}
    uneven = sorted(seated for seated in seatings if seated % gcd(*sizes))
    # With several sizes, a frame may have a hole that no round leaves out.
    if uneven and (len(sizes) == 1 or len(uneven) == len(seatings)):
        return f"a round seats {uneven[0]} players, which is not divisible by {gcd(*sizes)}"
    if (
        len(sizes) == 1
        and rules.is_frame
        and (odd := [g for g in rules.holes if g % (sizes[0] - 1)])
    ):
        return f"the number of rounds that miss a hole of {odd[0]} would be {odd[0]}/{sizes[0] - 1}"
    if rules.has_equal_rounds and len(set(rules.holes)) > 1:
        return "players in holes of different sizes would need different numbers of rounds"
    return None


def most_blocks(v: int, k: int, t: int) -> int:
    """Of a packing: Johnson's two bounds (1962), with Hanani's correction for pairs."""
    if t == 0:
        return 1
    most = v * most_blocks(v - 1, k - 1, t - 1) // k
    # Each player misses a multiple of k - 1 others, so what is left over has k players or none.
    if t == 2 and (v - 1) % (k - 1) == 0 and 0 < comb(v, 2) - most * comb(k, 2) < comb(k, 2):
        most -= 1
    spread = k * k - v * (t - 1)
    return min(most, v * (k - t + 1) // spread) if spread > 0 else most


def fewest_blocks(v: int, k: int, t: int) -> int:
    """Of a covering: Schönheim's bound (1964), with Hanani's correction for pairs."""
    if t == 0:
        return 1
    fewest = -(-v * fewest_blocks(v - 1, k - 1, t - 1) // k)
    # Each player has a multiple of k - 1 extra meetings, so there are none or at least k - 1.
    is_short = t == 2 and (v - 1) % (k - 1) == 0 and 0 < fewest * comb(k, 2) - comb(v, 2) < k - 1
    return fewest + is_short


@lru_cache(maxsize=4)
def intersection_sizes(rules: Rules) -> frozenset[int] | None:
    """How many players two blocks can share, where that says more than the index does.

    Counting gives the sums of i and of i(i - 1) over the sizes i in which the other blocks meet
    one of the two. No sum of (i - m)(i - m - 1) is negative (Cameron and Soicher, 2007).
    """
    v, k, t = rules.players, rules.size, rules.strength
    if not rules.is_exact or rules.holes or len(rules.sizes) > 1 or t < 2 or indivisibility(rules):
        return None
    b, r, pairs = (rules.least * comb(v - i, t - i) // comb(k - i, t - i) for i in range(3))

    def is_possible(x: int) -> bool:
        first, second = k * (r - 1) - x, k * (k - 1) * (pairs - 1) - x * (x - 1)
        return all(second - 2 * m * first + m * (m + 1) * (b - 2) >= 0 for m in range(k))

    sizes = frozenset(filter(is_possible, range(k + 1)))
    return None if sizes.issuperset(range(t if rules.most == 1 else k + 1)) else sizes


def factorised(number: int) -> dict[int, int]:
    exponents: dict[int, int] = {}
    divisor = 2
    while divisor * divisor <= number:
        while number % divisor == 0:
            exponents[divisor] = exponents.get(divisor, 0) + 1
            number //= divisor
        divisor += 1
    return exponents | {number: 1} if number > 1 else exponents


def _holders(rules: Rules, enough: int) -> int:
    """The possible blocks through a t-set, or `enough` if they are more."""
    free, t = rules.players - rules.strength, rules.strength
    return sum(comb(free, min(k - t, free - k + t, enough.bit_length())) for k in rules.sizes)


def _bruck_ryser_chowla(v: int, k: int, index: int) -> str | None:
    order, other = k - index, index * (-1) ** (v // 2)
    if isqrt(order) ** 2 == order or max(order, index) > _LARGEST_FACTORISED:
        return None
    needs = f"by the Bruck–Ryser–Chowla theorem, a symmetric 2-({v},{k},{index}) design needs"
    if v % 2 == 0:
        return f"{needs} {k} - {index} to be a square"
    # By Hasse and Minkowski it is enough to ask each prime, and by reciprocity the odd ones.
    primes = (factorised(order) | factorised(index)).keys() - {2}
    if all(_hilbert_symbol(order, other, prime) == 1 for prime in primes):
        return None
    last = f"{'+' if other > 0 else '-'} {index if index > 1 else ''}z²"
    return f"{needs} a non-zero solution of x² = {order}y² {last}, and there is none"


def _hilbert_symbol(a: int, b: int, prime: int) -> int:
    """1 if x² = ay² + bz² has a non-zero solution in the p-adic numbers, for an odd p."""
    i, j = factorised(abs(a)).get(prime, 0), factorised(abs(b)).get(prime, 0)
    unit = (-1) ** (i * j) * (a // prime**i) ** j * (b // prime**j) ** i
    return 1 if pow(unit, prime // 2, prime) == 1 else -1
