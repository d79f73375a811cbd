"""What is left to cover once some blocks are chosen."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import comb
from typing import NamedTuple

from puzzlesat.families.blocks.degrees import degree_limits
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.problems.conditions import intersection_sizes
from puzzlesat.problems.rules import Rules, from_one, from_zero
from puzzlesat.problems.solutions import Group
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.orbit_matrix import OrbitMatrix, as_bits


class Residual(NamedTuple):
    chosen: Counter[int]  # how often each column is taken
    open_columns: int  # a bit for each that can be added
    room: list[int]  # for each row


class Residuals:
    """The matrix of a design under a group, and what a partial design leaves of it."""

    def __init__(self, rules: Rules, generators: Sequence[Permutation]) -> None:
        self._rules, t = rules, rules.decisive_strength
        most = rules.most or max(1, degree_limits(rules)[t][1])
        self.matrix = OrbitMatrix(rules, generators, t, most)
        self.blocks, self.beside = cache(self._blocks), lru_cache(maxsize=4)(self._beside)
        self._column_of, self._partners = cache(self._find), lru_cache(4096)(self._list_partners)

    def is_dead(self, left: Residual) -> bool:
        """Whether a first look shows that it has no completion."""
        rules, matrix = self._rules, self.matrix
        unmet = [r for r, room in enumerate(left.room) if matrix.most - room < rules.least]
        if not all(left.open_columns & matrix.above[r][0] for r in unmet):
            return True
        sets = sum(len(matrix.rows[r]) for r in unmet) if rules.blocks else 0
        return sets > self.missing_blocks(left) * comb(rules.size, rules.decisive_strength)

    def missing_blocks(self, left: Residual) -> int:
        taken = sum(len(self.matrix.columns[c]) * times for c, times in left.chosen.items())
        return self._rules.blocks - taken if self._rules.blocks else 0

    def _beside(self, blocks: tuple[Group, ...]) -> Residual:
        """The blocks are whole orbits."""
        matrix = self.matrix
        seen = Counter(map(self._column_of, blocks))
        chosen = Counter({c: times // len(matrix.columns[c]) for c, times in seen.items()})
        room = matrix.room(chosen.elements())
        open_columns = matrix.fitting(room)
        for column, times in chosen.items():
            open_columns &= self._partners(column)
            if times >= self._rules.copies:
                open_columns &= ~(1 << column)
        return Residual(chosen, open_columns, room)

    def _find(self, block: Group) -> int:
        return self.matrix.column_of[from_zero(block)]

    def _blocks(self, column: int) -> tuple[Group, ...]:
        return tuple(sorted(map(from_one, self.matrix.columns[column])))

    def _list_partners(self, column: int) -> int:
        """A bit for each column whose blocks meet this one's as counting allows."""
        if (sizes := intersection_sizes(self._rules)) is None:
            return -1
        first, *others = self._as_masks[column]
        fitting = [
            c
            for c, masks in enumerate(self._as_masks)
            for mask in masks[:1]
            if (mask & first).bit_count() in sizes
            if not others or all((mask & other).bit_count() in sizes for other in others)
        ]
        return as_bits(fitting)

    @cached_property
    def _as_masks(self) -> list[list[int]]:
        return [[sum(1 << p for p in block) for block in orbit] for orbit in self.matrix.columns]


def residuals_of(recipe: DesignRecipe) -> Residuals:
    return _residuals(recipe.rules, recipe.generators)


_residuals = lru_cache(maxsize=2)(Residuals)
