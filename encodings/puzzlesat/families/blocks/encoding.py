"""The `blocks` encoding of any design without rounds: a cover of the t-sets."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from itertools import chain
from math import comb
from typing import ClassVar

from puzzlesat.cnf.formula import FALSE, Formula
from puzzlesat.cnf.lexicographic import at_least_as_great
from puzzlesat.errors import InputError
from puzzlesat.families.blocks import degrees
from puzzlesat.families.blocks.residual import Residuals, residuals_of
from puzzlesat.families.designs.cover import Cover
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.designs.relabellings import FirstRounds
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import BlockSystem, Group, Round, Solution, groups_of
from puzzlesat.symmetry.action import point_orbits
from puzzlesat.verifier.quick import union_if_solution


class BlockEncoding(DesignEncoding):
    """The base of your own rules on a design without rounds. Players count from 0.

    Override `rules`, call `super().rules()` there, and add clauses on `self.block(points)`.
    A class whose solutions stay solutions when players are renamed, with holes kept, may say so
    with `treats_players_alike = True`, which allows the search its shortcuts.
    """

    treats_players_alike: ClassVar[bool] = False

    def __init__(self, recipe: DesignRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        rules = recipe.rules
        self.players, self.size, self.strength = rules.players, rules.size, rules.strength
        self.sizes, self.holes = rules.sizes, tuple(map(tuple, rules.hole_sets))

    @classmethod
    def _encodes(cls, problem: object) -> bool:
        return isinstance(problem, DesignProblem) and problem.rules.form is BlockSystem

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        rules = recipe.rules
        v, t = rules.players, rules.decisive_strength
        # Past the cut the counts are astronomical anyway, and slow to compute.
        blocks = sum(comb(v, min(k, v - k, 12)) for k in rules.sizes)
        seats = sum(comb(v, t) * comb(v - t, min(k - t, v - k, 12)) for k in rules.sizes)
        if rules.holes and blocks < 10**12:
            blocks = sum(map(rules.subset_count, rules.sizes))
            seats = sum(rules.subset_count(k) * comb(k, t) for k in rules.sizes)
        clauses = seats * (3 if rules.most in (1, None) else 4 * rules.least * rules.copies)
        clauses += degrees.predicted_clauses(rules, blocks) if rules.blocks else 0
        if recipe.chosen:
            residuals = residuals_of(recipe)
            share = residuals.beside(recipe.chosen).open_columns.bit_count()
            return clauses * share // max(1, blocks) + len(residuals.matrix.rows)
        orbits = len(point_orbits(recipe.action.players, v)) if recipe.action else v
        return clauses * orbits // v + blocks

    def declare(self) -> None:
        residuals, chosen = self._residuals, self.recipe.chosen
        self._cover = Cover(
            self.formula,
            "block",
            residuals.matrix,
            lambda players: f"players {players} are a block",
            self.recipe.rules.copies,
            *(residuals.beside(chosen)[:2] if chosen else ()),
        )

    def block(self, points: Iterable[int]) -> int:
        """The literal for "these points, in any order, are a block". It may be a constant."""
        block = tuple(sorted(map(operator.index, points)))
        if block and not 0 <= block[0] <= block[-1] < self.players:
            raise InputError(f"the points are 0 to {self.players - 1}, so {block} is no block")
        return self._cover.literal(block)

    def rules(self) -> None:
        """The rules of the design."""
        rules, t = self.recipe.rules, self.strength
        often = "one block" if rules.least <= 1 else f"{rules.least} blocks"
        bound = "exactly" if rules.is_exact else "at least" if rules.least else "at most"
        who = f"Any {t} players{' of different holes' if rules.holes else ''}"
        name = f"a {'pair' if t == 2 else f'{t}-set'} is in {often}"
        with self.formula.family(name, f"{who} are in {bound} {often}."):
            self._cover.constrain(self.count, rules)
        if rules.blocks:
            with self.formula.family("number of blocks", f"There are {rules.blocks} blocks."):
                degrees.count_blocks(self._cover, rules, self.recipe.generators, self)

    def constrain(self) -> None:
        formula, recipe = self.formula, self.recipe
        self.rules()
        if recipe.given:
            with formula.family("given", "What is given is part of the solution."):
                kept = groups_of(recipe.given)
                for number, literal in enumerate(self.pin([tuple(kept)]), 1):
                    with formula.part(f"given block {number}"):
                        formula.add([literal])
        if recipe.breaking == "players":
            with formula.family(
                "names of players", "Renaming is free, so the first groups are fixed."
            ):
                self._fix_names()
        self._declare_never()

    def _block_literal(self, block: tuple[int, ...], round: int | None) -> int:
        return self._cover.literal(block)

    def decisions(self) -> Sequence[int]:
        return list(self._cover.variables)

    def decode(self, true: Set[int]) -> BlockSystem:
        orbits = filter(None, map(self._orbits.get, true))
        return BlockSystem(tuple(sorted(chain(self.recipe.chosen, *orbits))))

    def solution(self, true: Iterable[int]) -> Solution:
        recipe, true = self.recipe, set(true)
        parts = [*zip(recipe.chosen), *filter(None, map(self._orbits.get, true))]
        return union_if_solution(recipe.rules, parts) or recipe.checked(self.decode(true))

    def literals(self, solution: BlockSystem) -> list[int]:
        chosen = set(self.pin([solution.blocks]))
        if FALSE not in chosen and self.decode(chosen) != self.recipe.in_order(solution):
            return [FALSE]  # it lacks the symmetry
        return [*chosen, *(-x for x in self._cover.variables if x not in chosen)]

    def pin(self, rounds: Iterable[Round]) -> list[int]:
        seen: Counter[Group] = Counter()
        literals = []
        for block in map(from_zero, chain.from_iterable(rounds)):
            seen[block] += 1
            literals.append(self._cover.literal(block, seen[block]))
        return literals

    @cached_property
    def _residuals(self) -> Residuals:
        return residuals_of(self.recipe)

    @cached_property
    def _orbits(self) -> dict[int, Round]:
        """The blocks that each variable adds."""
        blocks = self._residuals.blocks
        return {variable: blocks(column) for (column, _), variable in self._cover.variables.items()}

    def _fix_names(self) -> None:
        rules, cover = self.recipe.rules, self._cover
        if FirstRounds.fits(rules):
            self.formula.extend([x] for x in self.pin([FirstRounds(rules).standard()]))
            return
        for swap in rules.swaps():
            images = ((b, tuple(sorted([swap[p] for p in b]))) for [b] in cover.matrix.columns)
            rows = (zip(cover.copies(b), cover.copies(c), strict=True) for b, c in images if b < c)
            at_least_as_great(self.formula, chain.from_iterable(rows))


class StandardBlocks(BlockEncoding):
    """x(B, j): the players B are a block at least j times. A group has variables for its orbits."""

    name = "blocks"
    _is_standard = True
