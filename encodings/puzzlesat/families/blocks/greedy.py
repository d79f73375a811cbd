"""A first covering or packing without SAT: block after block, each the best of a few."""

import random
from collections.abc import Sequence
from itertools import chain, combinations

from puzzlesat.problems.rules import Rules, Subset, from_one, from_zero
from puzzlesat.problems.solutions import Group
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.orbits import repeats_no_set, subset_orbits


def greedy_blocks(
    rules: Rules, given: Sequence[Group], generators: Sequence[Permutation], seed: int
) -> list[Group]:
    """Each uncovered set grows into a block by the players who bring the most uncovered sets.

    Under a group, a block brings its whole orbit.
    """
    t, chance = rules.strength, random.Random(seed)
    blocks = list(chain.from_iterable(subset_orbits(generators, map(from_zero, given))))
    covered = {subset for block in blocks for subset in combinations(block, t)}

    def new_sets(block: Subset, player: int) -> list[bool]:
        return [tuple(sorted([*s, player])) not in covered for s in combinations(block, t - 1)]

    for block in (subset for subset in rules.subsets(t) if subset not in covered):
        others = [p for p in chance.sample(range(rules.players), rules.players) if p not in block]
        while len(block) < rules.size and others:
            gains = {player: new_sets(block, player) for player in others}
            others = [p for p in others if rules.least or all(gains[p])]
            if others:
                others.remove(best := max(others, key=lambda player: sum(gains[player])))
                block = tuple(sorted([*block, best]))
        if len(block) == rules.size:
            [orbit] = subset_orbits(generators, [block])
            if rules.least or repeats_no_set(orbit, t):
                blocks += orbit
                covered.update(subset for member in orbit for subset in combinations(member, t))
    return sorted(map(from_one, blocks))
