"""Counting arguments that rule out an automorphism of prime order before any formula is built."""

from dataclasses import replace
from functools import cache

from puzzlesat.problems.conditions import obstruction
from puzzlesat.problems.rules import Rules


@cache
def possible_fixed_rounds(rules: Rules, prime: int, fixed: int) -> frozenset[int]:
    """How many rounds an automorphism of this order can fix, if it fixes so many players."""
    if fixed >= rules.players or (rules.players - fixed) % prime:
        return frozenset()
    if not rules.rounds:
        return frozenset([0] if _may_fix_points(rules, prime, fixed) else [])
    candidates = range(rules.rounds % prime, rules.rounds + 1, prime)
    if not (rules.pairs_meet_once and rules.has_equal_rounds):
        return frozenset(candidates)
    return frozenset(t for t in candidates if _may_fix(rules, prime, fixed, t))


def _may_fix_points(rules: Rules, prime: int, fixed: int) -> bool:
    t, k, v = rules.strength, rules.size, rules.players
    is_steiner = rules.least == rules.most == len(rules.sizes) == 1 and not rules.holes
    if not is_steiner or fixed < t or prime <= k - t or t in (1, k):
        return True
    # A block with t fixed points has no room for a cycle, so the fixed points are a subsystem.
    if fixed < k or obstruction(replace(rules, players=fixed)):
        return False
    return k == v or (k - t + 1) * (fixed - t + 2) <= v - t + 1


def _may_fix(rules: Rules, prime: int, fixed: int, fixed_rounds: int) -> bool:
    players, size, rounds = rules.players, rules.size, rules.rounds or 0
    groups, moved = players // size, players - fixed
    strangers = players - 1 - rounds * (size - 1)

    # Two fixed players meet only in a fixed round, or they would meet again in its image.
    if fixed_rounds < rounds and fixed > groups:
        return False
    if fixed:
        # In a fixed round, a fixed player's partners are fixed players and whole cycles.
        fewest = fixed_rounds * ((size - 1) % prime)
        if not fewest <= fixed - 1 <= fixed_rounds * (size - 1) + strangers:
            return False
        if (rounds - fixed_rounds) * (size - 1) > moved:
            return False

    # A pair that an involution swaps can meet only in a fixed group of a fixed round.
    must_seat = moved if prime == 2 and not strangers else 0
    if not fixed_rounds:
        return not must_seat
    # The moved players in fixed groups of one fixed round. Each sits with the rest of its
    # cycle, so over all fixed rounds it does so at most once.
    seats = [
        kept * size - fixed
        for kept in range(groups % prime, groups + 1, prime)
        if kept * (size % prime) <= fixed <= kept * size
    ]
    return (
        bool(seats) and fixed_rounds * seats[0] <= moved and fixed_rounds * seats[-1] >= must_seat
    )
