"""Extends a partial design without rounds by one orbit of blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from puzzlesat.cnf.formula import FALSE
from puzzlesat.families.blocks.residual import Residual, Residuals, residuals_of
from puzzlesat.families.blocks.variable_orbits import cubes_by_orbits
from puzzlesat.families.designs.extension import Extender, Partial, Spend, seated_cube
from puzzlesat.families.designs.relabellings import Step
from puzzlesat.problems.rules import Subset, from_one
from puzzlesat.problems.solutions import BlockSystem, Design, groups_of
from puzzlesat.search.cubes import Cube
from puzzlesat.symmetry.orbit_matrix import set_bits
from puzzlesat.symmetry.round_actions import RoundCase

_EDGES_AN_IMAGE = 2  # moving a block takes as long as so many edges in BLISS


class BlockExtender(Extender):
    """A partial design is one round that holds all its blocks."""

    cases: Sequence[RoundCase] = ((),)

    def first(self) -> Partial:
        first = super().first()
        blocks = tuple(sorted(block for groups in first.bases for block in groups))
        return replace(first, bases=(blocks,))

    def better_cubes(self, copies: bool) -> list[Cube] | None:
        if not (self.recipe.action and self.recipe.is_standard):
            return None
        generators = self.normaliser.keeping().automorphism_generators()
        return cubes_by_orbits(self.recipe, generators, copies)

    def design(self, partial: Partial) -> Design:
        return BlockSystem(partial.bases[0])

    def can_stop_at(self, partial: Partial) -> bool:
        left = self._left(partial)
        given = self._given_columns
        added = (column for column, times in left.chosen.items() if times > given[column])
        return not any(left.open_columns >> column & 1 for column in added)

    def is_ambiguous(self, partial: Partial) -> bool:
        return self._item(self._left(partial))[1] != 1

    def children(
        self, partial: Partial, cases: Sequence[RoundCase], spend: Spend
    ) -> Iterator[Partial]:
        residuals, left, [blocks] = self._residuals, self._left(partial), partial.bases
        matrix, (item, demand) = residuals.matrix, self._item(left)
        row, core = matrix.row_of.get(item) if self.rules.is_exact else None, from_one(item)
        graph = self.graph(partial, BlockSystem((core,)))
        generators = tuple(graph.automorphism_generators())
        spend(graph.size)
        seen: set[int] = set()
        for column in set_bits(left.open_columns & (-1 if row is None else matrix.above[row][0])):
            if column in seen:
                continue
            seen.add(column)
            for member in (orbit := [column]):
                block = matrix.columns[member][0]
                for g in generators:
                    other = matrix.column_of[tuple(sorted([g[p] for p in block]))]
                    if other not in seen:
                        seen.add(other)
                        orbit.append(other)
            spend(_EDGES_AN_IMAGE * len(orbit) * len(generators) + len(matrix.rows) // 2)
            part = residuals.blocks(column)
            share = len(part) if row is None else matrix.entries[column].count(row)
            copy = left.chosen[column] - self._given_columns[column] + 1
            child = Partial(
                (tuple(sorted(blocks + part)),),
                partial.weight * Fraction(len(orbit) * share * copy, demand),
                (*partial.steps, Step(generators, part, core)),
            )
            if share <= demand and not residuals.is_dead(self._left(child)):
                yield child

    def cube(self, partial: Partial, case: RoundCase) -> Cube | None:
        if self.recipe.is_standard:
            return Cube(replace(self.recipe, chosen=partial.bases[0]), weight=partial.weight)
        cube = seated_cube(self.recipe, partial.bases, partial.weight)
        return None if FALSE in cube.literals else cube

    def _item(self, left: Residual) -> tuple[Subset, int]:
        """A set of players, and how many more blocks must hold it."""
        if not self.rules.is_exact:
            return (), self._residuals.missing_blocks(left)
        return next((item, left.room[row]) for item, row in self._items if left.room[row])

    def _left(self, partial: Partial) -> Residual:
        return self._residuals.beside(partial.bases[0])

    @cached_property
    def _residuals(self) -> Residuals:
        return residuals_of(self.recipe)

    @cached_property
    def _items(self) -> list[tuple[Subset, int]]:
        """Player by player, and one of each row."""
        row_of, first = self._residuals.matrix.row_of, dict[int, Subset]()
        for players in combinations(self.order, self.rules.decisive_strength):
            if (item := tuple(sorted([player - 1 for player in players]))) in row_of:
                first.setdefault(row_of[item], item)
        return [(item, row) for row, item in first.items()]

    @cached_property
    def _given_columns(self) -> Counter[int]:
        """Under a group, what is given is left to the solver."""
        given = None if self.recipe.action else self.recipe.given
        return self._residuals.beside(tuple(groups_of(given))).chosen if given else Counter()
