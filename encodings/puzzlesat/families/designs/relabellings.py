"""Renamings that turn the solutions of one cube into those of the cubes that are not solved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from math import comb, prod
from typing import cast

from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Group,
    Round,
    Schedule,
    Solution,
    groups_of,
    normalised,
    sorted_round,
)
from puzzlesat.symmetry.action import Permutation, compose
from puzzlesat.symmetry.base_blocks import image


@dataclass(frozen=True)
class Listed:
    """Each of these permutations gives new solutions. The first is the identity."""

    permutations: tuple[Permutation, ...]

    @property
    def count(self) -> int:
        return len(self.permutations)

    @property
    def points(self) -> int:
        return len(self.permutations[0])

    def copies(self, designs: Sequence[Solution], index: int) -> Iterator[Solution]:
        return _renamed(designs, self.permutations[index])


@dataclass(frozen=True)
class FirstRounds:
    """The solver seats the first round in order, and each other first round is a renaming.

    A solution's first round is the one that sorts first. For a Steiner system it is the blocks
    that hold the first t - 1 players, which split the others evenly.
    """

    rules: Rules

    @staticmethod
    def fits(rules: Rules) -> bool:
        """Whether all first rounds are alike, and a design has each at most once."""
        if rules.holes or len(rules.sizes) > 1 or rules.most != 1:
            return False
        return rules.is_exact if rules.form is BlockSystem else rules.strength == 2

    @property
    def points(self) -> int:
        return self.rules.players

    def standard(self) -> Round:
        return self._round(tuple(range(self.points)))

    @property
    def count(self) -> int:
        """The rounds that can sort first. They are the first so many in lexicographic order."""
        return int(self.weight) if self.rules.is_exact else self._partitions()

    @property
    def weight(self) -> Fraction:
        """Solutions in all, for each one that holds the standard round."""
        return Fraction(self._partitions(), (self.rules.rounds or 1) * self.rules.weeks)

    def copies(self, designs: Sequence[Solution], index: int) -> Iterator[Solution]:
        permutation = self._unrank(index)
        images = _renamed(designs, permutation)
        if self.rules.is_exact:  # players 1 and 2 meet, which singles out a round
            return images
        first = self._round(permutation)
        return (s for s in images if isinstance(s, Schedule) and s.rounds[0] == first)

    @property
    def _split(self) -> tuple[int, int]:
        """The players who stay out of the partition, and the size of its parts."""
        apart = self.rules.strength - 1 if self.rules.form is BlockSystem else 0
        return apart, self.rules.size - apart

    def _partitions(self) -> int:
        apart, size = self._split
        return _partition_count(self.points - apart, size)

    def _round(self, seating: Permutation) -> Round:
        apart, size = self._split
        starts = range(apart, len(seating), size)
        return tuple(tuple(p + 1 for p in seating[:apart] + seating[s : s + size]) for s in starts)

    def _unrank(self, index: int) -> Permutation:
        """The players of the partition with this lexicographic rank, part after part."""
        apart, size = self._split
        seating, free = list(range(apart)), list(range(apart, self.points))
        while free:
            rank, index = divmod(index, _partition_count(len(free) - size, size))
            seating.append(free.pop(0))
            position = 0
            for missing in range(size - 2, -1, -1):
                while rank >= (skipped := comb(len(free) - position - 1, missing)):
                    rank, position = rank - skipped, position + 1
                seating.append(free.pop(position))
        return tuple(seating)


@dataclass(frozen=True)
class Step:
    """Blocks that were added around the `core`, and automorphisms that keep the earlier ones."""

    generators: tuple[Permutation, ...]
    part: Round
    core: Group


@dataclass(frozen=True)
class Chain:
    """The renamings from a partial design to those it stands for: one choice for each step.

    If no pair is sure to meet, any round could have been the first step's. A copy then counts
    only if that step seats the least of the core's groups.
    """

    rules: Rules
    steps: tuple[Step, ...]

    @property
    def points(self) -> int:
        return self.rules.players

    @property
    def count(self) -> int:
        return prod(len(_transversal(step, self.points)) for step in self.steps)

    def copies(self, designs: Sequence[Solution], index: int) -> Iterator[Solution]:
        chosen = []
        for step in self.steps:
            choices = _transversal(step, self.points)
            index, choice = divmod(index, len(choices))
            chosen.append(choices[choice])
        permutation = reduce(compose, reversed(chosen))
        if self.rules.rounds and not self.rules.is_exact:
            first = self.steps[0]
            part, player = (
                image(first.part, chosen[0]),
                permutation.index(int(first.core[0]) - 1) + 1,
            )
            designs = [
                design
                for design in cast("Sequence[Design]", designs)
                if min(image(g, permutation) for g in groups_of(design) if player in g) in part
            ]
        return _renamed(designs, permutation)


@lru_cache(maxsize=1024)
def _transversal(step: Step, points: int) -> list[Permutation]:
    """A renaming to each image of the part. Checkpoints rely on their order."""
    found, queue = {step.part: tuple(range(points))}, [step.part]
    for part in queue:
        for generator in step.generators:
            if (other := image(part, generator)) not in found:
                found[other] = compose(found[part], generator)
                queue.append(other)
    return list(found.values())


@cache
def _partition_count(players: int, size: int) -> int:
    return prod(comb(left - 1, size - 1) for left in range(players, 0, -size))


def _renamed(designs: Sequence[Solution], permutation: Permutation) -> Iterator[Solution]:
    name = {player: new + 1 for player, new in enumerate(permutation, 1)}.__getitem__

    @cache  # the solutions of one cube share most of their rounds
    def rename(groups: Round) -> Round:
        return sorted_round(map(name, group) for group in groups)  # type: ignore[arg-type]

    return map(partial(normalised, sort_round=rename), cast("Sequence[Design]", designs))
