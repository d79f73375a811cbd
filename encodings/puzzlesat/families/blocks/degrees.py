"""The number of blocks of a covering or a packing, counted through each set of up to t players.

A solver is poor at counting. Near the best possible number, few sets have a block more or fewer
than counting demands, and it is far easier to place those few exceptions.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import comb

from puzzlesat.families.designs.cover import Cover
from puzzlesat.families.designs.recipe import DesignEncoding
from puzzlesat.problems.conditions import fewest_blocks, most_blocks
from puzzlesat.problems.rules import Rules, Subset
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.orbits import subset_orbits

_WORTH = 4  # counting by sets may take so many times the clauses of one long count


def degree_limits(rules: Rules) -> list[tuple[int, int]]:
    """The fewest and the most blocks through i players, for i = 0, 1, ..., t."""
    v, k, t, blocks = rules.players, rules.size, rules.strength, rules.blocks or 0
    limits = [(blocks, blocks)]
    for i in range(1, t + 1):
        # The degrees of a set's v - i + 1 supersets add up to k - i + 1 times its own.
        lowest, highest = ((k - i + 1) * degree for degree in limits[-1])
        if rules.least:
            fewest = fewest_blocks(v - i, k - i, t - i)
            holders = comb(v - i, min(k - i, v - k, 64))
            limits.append((fewest, min(highest - (v - i) * fewest, limits[-1][1], holders)))
        else:
            most = most_blocks(v - i, k - i, t - i)
            limits.append((max(0, lowest - (v - i) * most), most))
    return limits


def predicted_clauses(rules: Rules, options: int) -> int:
    by_sets = _clauses_by_sets(rules, options)
    return _clauses_of_count(options, rules.blocks or 0) if by_sets is None else by_sets


def count_blocks(
    cover: Cover, rules: Rules, generators: Sequence[Permutation], encoding: DesignEncoding
) -> None:
    v, k, t, count = rules.players, rules.size, rules.strength, encoding.count
    if _clauses_by_sets(rules, comb(v, k)) is None:
        orbits = cover.matrix.columns
        blocks = [x for column, [x] in cover.literals.items() for _ in orbits[column]]
        count.exactly(blocks, rules.blocks or 0)
        return
    limits, holders = degree_limits(rules), cover.holders()
    surplus: dict[Subset, Sequence[int]] = {}  # a set's degree above the fewest, in unary
    for i, (fewest, most) in reversed(list(enumerate(limits))):
        for orbit in subset_orbits(generators, combinations(range(v), i)):
            first, digits = orbit[0], encoding.formula.auxiliaries(most - fewest)
            encoding.formula.extend([lower, -higher] for lower, higher in pairwise(digits))
            surplus.update(dict.fromkeys(orbit, digits))
            if i == t:
                terms, weight, settled = holders[cover.matrix.row_of[first]], 1, 0
            else:
                larger = (tuple(sorted([*first, p])) for p in range(v) if p not in first)
                terms = [x for subset in larger for x in surplus[subset]]
                weight, settled = k - i, (v - i) * limits[i + 1][0]
            count.exactly([*terms, *[-x for x in digits] * weight], weight * most - settled)


def _clauses_by_sets(rules: Rules, options: int) -> int | None:
    """None if that is not worth it."""
    v, k, t, limits = rules.players, rules.size, rules.strength, degree_limits(rules)
    if k == v or any(fewest > most for fewest, most in limits):
        return None
    total = comb(v, t) * _clauses_of_count(options * comb(k, t) // comb(v, t) + 1, limits[t][1])
    for i, ((low, high), (fewest, most)) in enumerate(pairwise(limits)):
        literals = (v - i) * (most - fewest) + (k - i) * (high - low)
        total += comb(v, i) * _clauses_of_count(literals, (k - i) * high - (v - i) * fewest)
    return total if total <= _WORTH * _clauses_of_count(options, rules.blocks or 0) else None


def _clauses_of_count(literals: int, true: int) -> int:
    return max(0, 4 * true * (literals - true))
