"""Counting arguments: bounds on the blocks through a few players, and what those refute."""

from collections import Counter
from itertools import combinations
from math import comb, gcd

from puzzlesat.checker.question import Question, blocks_of
from puzzlesat.problems.rules import Rules


def degrees(rules: Rules) -> list[tuple[int, int]]:
    """For s = 0, 1, ..., t: the fewest and the most blocks of a week that hold s players.

    They hold the v - s larger sets k - s times each. This is for one size of block and no holes.
    """
    v, k, t = rules.players, rules.size, rules.decisive_strength
    blocks = rules.blocks or (rules.rounds or 0) * rules.groups
    least, most = [rules.least] * (t + 1), [rules.most or blocks] * (t + 1)
    for s in reversed(range(t)):  # the bounds of Schönheim and of Johnson
        least[s] = -(-least[s + 1] * (v - s) // (k - s))
        most[s] = most[s + 1] * (v - s) // (k - s)
    if blocks:
        least[0], most[0] = max(least[0], blocks), min(most[0], blocks)
    for s in range(t):  # each larger set has what the others leave
        low, high, others = least[s + 1], most[s + 1], v - s - 1
        least[s + 1] = max(low, least[s] * (k - s) - others * high)
        most[s + 1] = min(high, most[s] * (k - s) - others * low)
    return list(zip(least, most, strict=True))


def is_refuted(question: Question) -> bool:
    """For golfers, packings and coverings, what refutes a count also refutes all better ones."""
    rules, blocks = question.rules, blocks_of(question.given)
    # The holes of a design are the players who never meet, so its automorphisms keep them.
    if not all(map(question.keeps_holes, question.generators)):
        return True
    if not all(rules.allows([player - 1 for player in block]) for block in blocks):
        return True
    if rules.most and (rules.weeks == 1 or question.gives_rounds):
        for week in question.given:
            sets = (s for b in blocks_of((week,)) for s in combinations(b, rules.decisive_strength))
            if max(Counter(sets).values(), default=0) > rules.most:
                return True
    is_plain = len(rules.sizes) == 1 and not rules.holes
    return _is_indivisible(rules) or (is_plain and _is_out_of_bounds(rules))


def _is_indivisible(rules: Rules) -> bool:
    v, t = rules.players, rules.strength
    if rules.rounds:
        seated = [v - hole for hole in rules.holes] if rules.is_frame else [v]
        if all(players % gcd(*rules.sizes) for players in seated):
            return True
    if rules.rounds and rules.holes and len(rules.sizes) == 1:
        # A player in a hole of g sits in (v - g)/(k - 1) rounds. So a frame has v/(k - 1).
        if not rules.is_frame and len(set(rules.holes)) > 1:
            return True
        if rules.is_frame and (v % (rules.size - 1) or any(n % rules.size for n in seated)):
            return True
    for s in range(t if rules.least == rules.most else 0):
        sets = [comb(v - s, t - s)]  # the t-sets through s players
        if rules.holes:  # then t is 2
            sets = [v - hole for hole in rules.holes] if s else [rules.subset_count(t)]
        if any(rules.least * n % gcd(*(comb(k - s, t - s) for k in rules.sizes)) for n in sets):
            return True
    return False


def _is_out_of_bounds(rules: Rules) -> bool:
    v, k, bounds = rules.players, rules.size, degrees(rules)
    if any(least > most for least, most in bounds):
        return True
    if (
        rules.pairs_meet_once
        and (rules.rounds or 0) > 1
        and rules.groups < k
        and rules.strength > 1
    ):
        return True  # a block of the second round takes its players from k blocks of the first
    if rules.blocks and rules.strength == 2 and (v - 1) % (k - 1) == 0:
        # Each player misses, or meets again, a multiple of k - 1 others (Hanani).
        spare = rules.blocks * comb(k, 2) - comb(v, 2)
        return 0 < spare < k - 1 if rules.least else 0 < -spare < comb(k, 2)
    return False
