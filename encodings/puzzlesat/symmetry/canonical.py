"""A design as the graph of its players, groups, rounds and weeks."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import Any, NamedTuple, cast

from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Player,
    Schedule,
    groups_of,
    normalised,
    players_of,
    renamed,
    weeks_of,
)
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.cycle_counts import (
    MOST_PLAYERS,
    cycle_counts,
    pairings_of_rounds,
    pairings_of_triples,
)
from puzzlesat.symmetry.graphs import ColouredGraph, Edge
from puzzlesat.symmetry.orbits import subset_orbits

_KINDS = 4
_PLAYER, _GROUP, _ROUND, _WEEK = range(_KINDS)


class DesignGraph(ColouredGraph):
    """Two designs are isomorphic exactly when their graphs are.

    Automorphisms of the graph are renamings of the players. They permute the positions in
    `players`, which may name more players than the design seats. Holes need no vertices: in a
    whole design they are the players who never meet.
    """

    def __init__(
        self,
        design: Design,
        players: Sequence[Player] | None = None,
        known: tuple[Permutation, ...] | None = None,
    ) -> None:
        """A design that is sorted, on the players 1..v, may come with `known` automorphisms."""
        self.players = players_of(design) if players is None else players
        if known is None:
            number = {player: index for index, player in enumerate(self.players, 1)}
            design = normalised(renamed(design, number.__getitem__))
        colours = [_PLAYER] * len(self.players)
        edges: list[Edge] = []
        add_design(design, colours, edges)
        for kind, invariants in _invariants(design, len(self.players), known or ()).items():
            colour = {value: kind + _KINDS * n for n, value in enumerate(sorted(set(invariants)))}
            first = colours.index(kind)
            colours[first : first + len(invariants)] = map(colour.__getitem__, invariants)
        super().__init__(len(self.players), colours, edges)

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
    generators: tuple[Permutation, ...]


def add_design(design: Design, colours: list[int], edges: list[Edge], layer: int = 0) -> None:
    """Add a vertex for each group, round and week of a sorted design. Player p is vertex p - 1.

    Each layer has colours of its own. A repeated block or round is one vertex with a tail, or
    swapping its copies would count.
    """
    weeks: Any = weeks_of(design)

    def join(kind: int, parts: Sequence[Sequence[int]], shift: int = 0) -> range:
        first = len(colours)
        edges.extend(
            [(m - shift, new) for new, members in enumerate(parts, first) for m in members]
        )
        colours.extend([layer * _KINDS + kind] * len(parts))
        return range(first, len(colours))

    of_weeks = []
    for week in weeks:
        copies = Counter(week[0] if isinstance(design, BlockSystem) else week)
        if isinstance(design, BlockSystem):
            vertices = join(_GROUP, list(copies), 1)
        else:
            groups = iter(join(_GROUP, list(chain.from_iterable(copies)), 1))
            vertices = join(_ROUND, [list(islice(groups, len(each))) for each in copies])
        if copies.total() > len(copies):
            for end, times in zip(vertices, copies.values(), strict=True):
                for _ in range(times - 1):
                    [end] = join(_WEEK, [[end]])
        of_weeks.append(vertices)
    if len(weeks) > 1:
        join(_WEEK, of_weeks)


def _invariants(
    design: Design, players: int, known: tuple[Permutation, ...]
) -> dict[int, Sequence[Any]]:
    """Values that no renaming changes, for kinds of consecutive vertices. They speed up BLISS."""
    sizes, weeks = set(map(len, groups_of(design))), cast("Any", weeks_of(design))
    if players > MOST_PLAYERS:
        return {}
    if (
        isinstance(design, Schedule)
        and sizes == {2}
        and len({*weeks[0]}) == len(weeks[0]) < players
        and (pairings := pairings_of_rounds(weeks[0]))
    ):
        pairs, number = _pair_orbits(len(weeks[0]), ())
        counts = cycle_counts(pairings, players + 1, pairs)
        of_pair = [*counts.between, 0].__getitem__
        rows = (map(of_pair, row) for row in number)
        return {_PLAYER: counts.of_players[1:], _ROUND: [tuple(sorted(row)) for row in rows]}
    if (
        isinstance(design, BlockSystem)
        and sizes == {3}
        and (pairings := pairings_of_triples(weeks[0][0], players + 1))
    ):
        pairs, number = _pair_orbits(players, known)
        of_pair = [*cycle_counts(pairings[1:], players + 1, pairs).between, 0].__getitem__
        between = [[0, *map(of_pair, row)] for row in number]
        of_blocks = [
            between[a - 1][b] + between[b - 1][c] + between[a - 1][c] for a, b, c in weeks[0][0]
        ]
        return {_PLAYER: [tuple(sorted(row)) for row in between], _GROUP: of_blocks}
    return {}


@lru_cache(maxsize=4)
def _pair_orbits(
    points: int, generators: tuple[Permutation, ...]
) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    """A pair of each orbit, and the number of each pair's orbit; -1 for a point with itself."""
    orbits = list(subset_orbits(generators, combinations(range(points), 2)))
    number = [[-1] * points for _ in range(points)]
    for index, orbit in enumerate(orbits):
        for a, b in orbit:
            number[a][b] = number[b][a] = index
    return [orbit[0] for orbit in orbits], number
