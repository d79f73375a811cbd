"""What a paper says of a design: its group, the orbits of that, and base blocks."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from puzzlesat.problems.solutions import (
    Design,
    Group,
    LargeSet,
    Player,
    groups_of,
    in_order,
    players_of,
)
from puzzlesat.symmetry.action import Permutation, cycles, point_orbits
from puzzlesat.symmetry.canonical import DesignGraph
from puzzlesat.symmetry.orbits import subset_orbits


@dataclass(frozen=True)
class Structure:
    """The `permutations` generate the automorphism group, and move the positions in `players`."""

    design: Design
    players: Sequence[Player]
    permutations: Sequence[Permutation]

    @classmethod
    def of(cls, design: Design, players: Iterable[Player] = ()) -> Self:
        graph = DesignGraph(design, in_order({*players_of(design), *players}))
        return cls(design, graph.players, graph.automorphism_generators())

    @property
    def generators(self) -> tuple[str, ...]:
        return tuple(
            "".join(f"({' '.join(map(self._word, c))})" for c in cycles(g) if len(c) > 1)
            for g in self.permutations
            if g != tuple(range(len(g)))  # it only swaps two groups with the same players
        )

    @property
    def orbits(self) -> tuple[Group, ...]:
        return tuple(map(self._named, point_orbits(self.permutations, len(self.players))))

    @property
    def base_blocks(self) -> tuple[Group, ...]:
        """The least group of each orbit."""
        orbits = subset_orbits(self.permutations, sorted(self._blocks))
        return tuple(self._named(orbit[0]) for orbit in orbits)

    @property
    def pasch(self) -> int | None:
        """The sets of four triples on six players. None unless triples share no pair."""
        if isinstance(self.design, LargeSet) or any(len(block) != 3 for block in self._blocks):
            return None
        third: list[dict[int, int]] = [{} for _ in self.players]
        for a, b, c in self._blocks:
            third[a][b] = third[b][a] = c
            third[a][c] = third[c][a] = b
            third[b][c] = third[c][b] = a
        if sum(map(len, third)) < 6 * len(self._blocks):
            return None
        found = 0  # each is seen from its six players, and the players of an orbit see as many
        for orbit in point_orbits(self.permutations, len(self.players)):
            pairs = [(third[a], third[b], a, b) for a, b in third[orbit[0]].items() if a < b]
            for (with_a, with_b, _, _), (_, _, c, d) in combinations(pairs, 2):
                if with_a.get(c, -1) == with_b.get(d):
                    found += len(orbit)
                if with_a.get(d, -1) == with_b.get(c):
                    found += len(orbit)
        return found // 6

    def facts(self) -> dict[str, Any]:
        fields = {key: getattr(self, key) for key in ("generators", "orbits", "base_blocks")}
        return fields if (pasch := self.pasch) is None else {**fields, "pasch": pasch}

    @cached_property
    def _blocks(self) -> list[tuple[int, ...]]:
        position = {player: index for index, player in enumerate(self.players)}.__getitem__
        return [tuple(sorted(map(position, group))) for group in groups_of(self.design)]

    def _named(self, positions: Sequence[int]) -> Group:
        return tuple(self.players[position] for position in sorted(positions))

    def _word(self, position: int) -> str:
        name = str(self.players[position])
        return name if re.fullmatch(r"\w+", name) else json.dumps(name, ensure_ascii=False)
