"""Counting arguments on the weeks that an automorphism of prime order must fix."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb

from puzzlesat.problems.conditions import factorised
from puzzlesat.problems.designs import Kirkman, Steiner
from puzzlesat.symmetry.action import Permutation, fixed_points, order_of, power
from puzzlesat.symmetry.counting import possible_fixed_rounds
from puzzlesat.symmetry.groups import LARGEST_TABLE, SmallGroup, elements_of
from puzzlesat.words import plural


def possible_fixed_weeks(players: int, prime: int, fixed: int) -> list[int]:
    """How many weeks an automorphism of this order can fix, if it fixes so many players."""
    return [] if objection(players, prime, fixed) else _by_triples(players, prime, fixed)


@cache
def objection(players: int, prime: int, fixed: int) -> str | None:
    """Why no automorphism of this order fixes so many players, if counting shows that."""
    element = f"an element of order {prime} that fixes {plural(fixed, 'player')}"
    if prime == 2 and fixed >= 2:
        return (
            f"{element} would fix {plural(fixed - 2, 'week')}, counted by the triples through two "
            f"fixed players, but {fixed}, counted by those through two that it swaps"
        )
    least = min(_by_triples(players, prime, fixed))
    if not least:
        return None
    must = f"{element} must fix {'' if fixed >= 2 else 'at least '}{plural(least, 'week')}"
    if not possible_fixed_rounds(Steiner(players).rules, prime, fixed):
        return (
            f"{must}, in which the fixed players would form a triple system, "
            f"and one on {players} players holds none on {fixed}"
        )
    # The fixed player's triples are the n swapped pairs. Mark one player of each. Any two pairs
    # have one orbit of (marked, unmarked), and any other triple holds 0 or 2 such.
    if prime == 2 and (joins := comb(players // 2, 2)) % 2:
        return f"{must}, whose triples would cover {joins} orbits of pairs two at a time"
    if not possible_fixed_rounds(Kirkman(players).rules, prime, fixed):
        return f"{must}, and no number of fixed days can seat the fixed players"
    return None


def objection_to(generators: Sequence[Permutation]) -> str | None:
    """The first objection to an element of the group. Of a large one, only powers are tried."""
    players = len(generators[0])
    found = (objection(players, p, fixed_points(g)) for p, g in _of_prime_order(generators))
    return next(filter(None, found), None)


def _by_triples(players: int, prime: int, fixed: int) -> list[int]:
    """A week is fixed if it holds a fixed triple, and each week has one triple on any pair."""
    if fixed >= 2:
        return [fixed - 2]
    if prime == 2:
        return [fixed]
    weeks = players - 2
    # Only the cycles of an element of order 3 are fixed triples, and a fixed week needs some.
    if prime == 3 and (needed := comb(players, 2) // 3 % 3):
        return list(range(weeks % prime, players // 3 // needed + 1, prime))
    return list(range(weeks % prime, weeks + 1, prime))


def _of_prime_order(generators: Sequence[Permutation]) -> Iterator[tuple[int, Permutation]]:
    for generator in generators:
        for prime in factorised(order_of(generator)):
            yield prime, power(generator, order_of(generator) // prime)
    if len(generators) > 1 and elements_of(generators, LARGEST_TABLE):
        group = SmallGroup(generators)
        yield from ((prime, group.elements[g]) for g, prime in group.prime_classes.items())
