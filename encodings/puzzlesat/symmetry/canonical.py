"""A design as the graph of its players, groups, rounds and weeks."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Player,
    Schedule,
    groups_of,
    players_of,
    weeks_of,
)
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.cycle_counts import MOST_PLAYERS, cycle_counts, pairings_of_triples
from puzzlesat.symmetry.graphs import ColouredGraph, Edge

_KINDS = 4
_PLAYER, _GROUP, _ROUND, _WEEK = range(_KINDS)


class DesignGraph(ColouredGraph):
    """Two designs are isomorphic exactly when their graphs are.

    Automorphisms of the graph are renamings of the players. They permute the positions in
    `players`, which may name more players than the design seats. Holes need no vertices: in a
    whole design they are the players who never meet.
    """

    def __init__(self, design: Design, players: Sequence[Player] | None = None) -> None:
        self.players = players_of(design) if players is None else players
        vertex = {player: index for index, player in enumerate(self.players)}
        colours = [_PLAYER] * len(vertex)
        edges: list[Edge] = []
        add_design(design, vertex, colours, edges)
        for kind, invariants in _invariants(design, vertex).items():
            ranks = map(partial(bisect_left, sorted(invariants)), invariants)
            colours = [kind + _KINDS * next(ranks) if c == kind else c for c in colours]
        super().__init__(len(vertex), colours, edges)

    def renaming_to(self, other: "DesignGraph") -> dict[Player, Player] | None:
        """The renaming that turns this design into the other, if there is one."""
        if self.key() != other.key():
            return None
        labelled = dict(zip(other._labels, other.players, strict=False))
        mine = zip(self.players, self._labels, strict=False)
        return {player: labelled[label] for player, label in mine}


class Symmetric(NamedTuple):
    """A design on the players 1, 2, ..., with the order and generators of its group."""

    design: Design
    automorphisms: int
    generators: list[Permutation]

    @classmethod
    def of(cls, design: Design, graph: DesignGraph) -> "Symmetric":
        generators = graph.automorphism_generators()
        return cls(design, graph.automorphism_count() if generators else 1, generators)


def add_design(
    design: Design, vertex: dict[Player, int], colours: list[int], edges: list[Edge], layer: int = 0
) -> None:
    """Add a vertex for each group, round and week. Each layer has colours of its own.

    A repeated block or round is one vertex with a tail, or swapping its copies would count.
    """
    weeks, offset = weeks_of(design), layer * _KINDS

    def join(kind: int, members: Iterable[int], times: int = 1) -> int:
        new = len(colours)
        colours.append(offset + kind)
        edges.extend([(member, new) for member in members])
        if times > 1:
            join(_WEEK, [new], times - 1)
        return new

    if isinstance(design, BlockSystem):
        for block, times in Counter(map(frozenset, design.blocks)).items():
            join(_GROUP, map(vertex.__getitem__, block), times)
        return
    for week in weeks:
        rounds = []
        for groups, times in Counter(frozenset(map(frozenset, r)) for r in week).items():
            first = len(colours)
            edges += [(vertex[p], new) for new, group in enumerate(groups, first) for p in group]
            colours += [offset + _GROUP] * len(groups)
            rounds.append(join(_ROUND, range(first, len(colours)), times))
        if len(weeks) > 1:
            join(_WEEK, rounds)


def _invariants(design: Design, vertex: dict[Player, int]) -> dict[int, Sequence[Any]]:
    """Values that no renaming changes, for all vertices of some kinds. They make BLISS faster."""
    players, sizes = len(vertex), set(map(len, groups_of(design)))
    if players > MOST_PLAYERS:
        return {}
    if isinstance(design, Schedule) and sizes == {2} and len(design.rounds) < players:
        if len({frozenset(map(frozenset, groups)) for groups in design.rounds}) < len(
            design.rounds
        ):
            return {}
        pairings = [[(vertex[a], vertex[b]) for a, b in groups] for groups in design.rounds]
        if counts := cycle_counts(pairings, players):
            return {_PLAYER: counts.of_players, _ROUND: list(map(sorted, counts.between))}
    if isinstance(design, BlockSystem) and sizes == {3}:
        triples = [(vertex[a], vertex[b], vertex[c]) for a, b, c in design.blocks]
        if counts := cycle_counts(pairings_of_triples(triples, players), players):
            between = counts.between
            of_blocks = [between[a][b] + between[b][c] + between[a][c] for a, b, c in triples]
            return {_PLAYER: list(map(sorted, between)), _GROUP: of_blocks}
    return {}
