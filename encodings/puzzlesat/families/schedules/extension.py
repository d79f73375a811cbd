"""Extends a partial schedule by one orbit of blocks in its last round, or in a new one."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property
from itertools import chain, combinations

from puzzlesat.cnf.formula import FALSE
from puzzlesat.families.designs.extension import Extender, Partial, Spend, seated_cube
from puzzlesat.families.designs.relabellings import Step
from puzzlesat.problems.rules import from_one, from_zero
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Group,
    Round,
    Schedule,
    Week,
    sorted_round,
)
from puzzlesat.search.cubes import Cube
from puzzlesat.symmetry.action import Action
from puzzlesat.symmetry.base_blocks import Block, image, orbit_of
from puzzlesat.symmetry.groups import Subgroup
from puzzlesat.symmetry.orbits import repeats_no_set
from puzzlesat.symmetry.round_actions import RoundCase, round_cases

_EDGES_A_CANDIDATE = 4  # looking at a group of players takes as long as so many edges in BLISS


class RoundExtender(Extender):
    @cached_property
    def cases(self) -> Sequence[RoundCase]:  # type: ignore[override]
        """None if they are too many."""
        action, rounds = self.recipe.action, self.recipe.rounds
        return round_cases(self.group, rounds, action.rounds) if action else [()]

    def design(self, partial: Partial) -> Design:
        return Schedule(self._rounds(partial))

    def can_stop_at(self, partial: Partial) -> bool:
        if self.rules.copies == 1:
            return True
        met, t = self._meetings(partial), self.rules.strength
        return not self._is_open(partial) and all(
            any(met[s] == self.rules.most for block in base for s in combinations(block, t))
            for base in partial.bases[self._given_rounds :]
        )

    def is_ambiguous(self, partial: Partial) -> bool:
        if self._is_open(partial):
            return not self._waiting(partial.bases[-1])
        return not (self.rules.is_exact and self.rules.most == 1)

    def can_list_children(self, partial: Partial) -> bool:
        # Each ambiguous round after the first would make more copies that are only thrown away.
        return not self.is_ambiguous(partial) or not (partial.steps or self.rules.is_exact)

    def is_full_grown(self, partial: Partial) -> bool:
        """Also if neither a player nor a number of blocks is sure to come next in a frame."""
        is_even = len({*self.rules.holes}) == len(self.rules.sizes) == 1
        is_stuck = not is_even and self._is_open(partial) and self.is_ambiguous(partial)
        return is_stuck or super().is_full_grown(partial)

    def children(
        self, partial: Partial, cases: Sequence[RoundCase], spend: Spend
    ) -> Iterator[Partial]:
        rules, rounds, met = self.rules, self._rounds(partial), self._meetings(partial)
        kept, base, demand = partial.bases, tuple[Group, ...](), 1
        if self._is_open(partial):
            kept, base = kept[:-1], kept[-1]
            core: Block = tuple(self._waiting(base)[:1])
            if not core:  # any hole may be the one that is left out, so any block can be the next
                demand = (rules.players - rules.holes[0]) // rules.size - len(base)
        elif len(rounds) == self.recipe.rounds:
            return
        elif rules.is_exact:
            sets = (tuple(sorted(s)) for s in combinations(self.order, rules.strength))
            core = next(s for s in sets if met[s] != rules.most and rules.allows(from_zero(s)))
            demand = (rules.most or 0) - met[core]
        else:  # no pair is sure to meet, so any round can be the next
            core, demand = (self.order[0],), self.recipe.rounds - len(rounds)

        graph = self.graph(partial, BlockSystem((core,)), BlockSystem(base))
        spend(graph.size)
        generators = tuple(graph.automorphism_generators())
        stabilisers = [self._stabiliser(base)] if base else self._next_stabilisers(partial, cases)
        free = sorted(set(self.order).difference(core, *base))
        full = {subset for subset, times in met.items() if times == rules.most} | self._hole_pairs
        seen: set[Round] = set()
        for block in chain.from_iterable(self._around(core, free, k, full) for k in rules.sizes):
            spend(_EDGES_A_CANDIDATE * self.group.order)
            if rules.is_simple and any(block in groups for groups in rounds):
                continue
            for part in self._parts(block, stabilisers):
                if part not in seen:
                    seen.update(orbit := orbit_of(part, generators))
                    spend(_EDGES_A_CANDIDATE * len(orbit) * len(generators))
                    last = sorted_round(base + part)
                    copy = kept[self._given_rounds :].count(last) + 1
                    ways = len(orbit) * copy * (1 if core else len(part))
                    steps = (*partial.steps, Step(generators, part, core))
                    yield Partial((*kept, last), partial.weight * ways / demand, steps)

    def cube(self, partial: Partial, case: RoundCase) -> Cube | None:
        """Of the formula whose first orbits of rounds are the partial design's."""
        recipe, rounds = replace(self.recipe, pinned=len(partial.bases)), list(partial.bases)
        if recipe.action:
            if (others := self._left_over(partial, case)) is None:
                return None
            stabilisers, rounds = list(map(self._stabiliser, partial.bases)), []
            for base, stabiliser in zip(partial.bases, stabilisers, strict=True):
                rounds += [base] + [()] * (self.group.order // len(stabiliser) - 1)
            on_rounds = self.group.acting_on([*stabilisers, *others])
            recipe = replace(recipe, action=Action(recipe.generators, on_rounds))
        cube = seated_cube(recipe, rounds, partial.weight)
        return None if FALSE in cube.literals else cube

    def _around(self, core: Block, free: list[int], size: int, full: Set[Group]) -> Iterator[Block]:
        if len(core) == size:
            yield tuple(sorted(core))
            return
        parts = list(combinations(core, self.rules.strength - 1))
        fitting = [p for p in free if full.isdisjoint(tuple(sorted((*q, p))) for q in parts)]
        for index, player in enumerate(fitting[: max(0, len(fitting) + len(core) + 1 - size)]):
            yield from self._around((*core, player), fitting[index + 1 :], size, full)

    def _left_over(self, partial: Partial, case: RoundCase) -> list[Subgroup] | None:
        """The case's orbits of rounds that are not yet begun, if those that are fit the case."""
        left = Counter(case)
        for base in partial.bases:
            if not (kinds := left.keys() & self.group.conjugates(self._stabiliser(base))):
                return None
            left -= Counter(kinds)
        return list(left.elements())

    def _next_stabilisers(self, partial: Partial, cases: Sequence[RoundCase]) -> list[Subgroup]:
        kinds = {kind for case in cases for kind in self._left_over(partial, case) or []}
        return sorted((h for kind in kinds for h in self.group.conjugates(kind)), key=sorted)

    def _parts(self, block: Block, stabilisers: list[Subgroup]) -> Iterator[Round]:
        """What the block brings into its round, under each stabiliser that allows it."""
        if not self.recipe.action:
            yield (block,)
            return
        images = [image(block, element) for element in self.group.elements]
        if not repeats_no_set(orbit := list(set(images)), self.rules.strength):
            return
        for stabiliser in stabilisers:
            part = sorted({images[element] for element in stabiliser})
            is_in_one_round = len(part) * self.group.order == len(orbit) * len(stabiliser)
            if is_in_one_round and repeats_no_set(part, 1):
                yield tuple(part)

    def _rounds(self, partial: Partial) -> Week:
        if not self.recipe.action:
            return partial.bases
        return tuple(r for base in partial.bases for r in orbit_of(base, self.recipe.generators))

    def _meetings(self, partial: Partial) -> Counter[Group]:
        blocks = chain.from_iterable(self._rounds(partial))
        return Counter(s for block in blocks for s in combinations(block, self.rules.strength))

    def _is_open(self, partial: Partial) -> bool:
        """Whether the next block goes into the last round."""
        if not partial.bases:
            return False
        if not self.rules.is_frame:
            return sum(map(len, partial.bases[-1])) < self.rules.players
        absent = set(range(self.rules.players)).difference(*map(from_zero, partial.bases[-1]))
        return absent not in map(set, self.rules.hole_sets)

    def _waiting(self, base: Round) -> list[int]:
        """Whom the round must still seat. In a frame, those of the holes that it has begun."""
        seated, hole_of = set(chain.from_iterable(base)), self.rules.hole_of
        begun = {hole_of[player] for player in from_zero(seated)}
        unseated = (player for player in self.order if player not in seated)
        return [p for p in unseated if not self.rules.is_frame or hole_of[p - 1] in begun]

    def _stabiliser(self, base: Round) -> Subgroup:
        """An element that maps one block of a round into the round keeps the whole round."""
        return frozenset(n for n, g in enumerate(self.group.elements) if image(base[0], g) in base)

    @cached_property
    def _given_rounds(self) -> int:
        return 0 if self.recipe.action or not self.recipe.given else len(self.first().bases)

    @cached_property
    def _hole_pairs(self) -> set[Group]:
        return {pair for hole in self.rules.hole_sets for pair in combinations(from_one(hole), 2)}
