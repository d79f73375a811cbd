"""The renamings that map a prescribed group to itself, and so its solutions to its solutions.

They are the automorphisms of a graph with a vertex for each element of the group, joined to an
arrow from each point to its image. Whatever else is drawn in that graph must be kept too.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import Design
from puzzlesat.symmetry.action import Action, Permutation, cycle_type
from puzzlesat.symmetry.canonical import add_design
from puzzlesat.symmetry.graphs import ColouredGraph, Edge
from puzzlesat.symmetry.groups import LARGEST_TABLE, SmallGroup, elements_of

_MOST_ARROWS = 20_000
# Designs take the colours from 1 to 3, plus 4 for each layer.
_PLAYER, _ROUND, _ELEMENT, _TAIL, _HEAD, _HOLE = range(0, 24, 4)


class Normaliser:
    """Of the trivial group, all renamings that keep the rules. It also keeps what is given."""

    def __init__(
        self,
        rules: Rules,
        elements: Sequence[Permutation] = (),
        given: Design | None = None,
    ) -> None:
        """Points after the players are rounds, whose orbits are then kept too."""
        self._players = players = rules.players
        points = len(elements[0]) if elements else players
        colours = self._colours = [_PLAYER] * players + [_ROUND] * (points - players)
        self._edges: list[Edge] = []
        for element in elements:
            owner = len(colours)
            colours.append(_ELEMENT)
            for point, image in enumerate(element):
                if point != image:
                    tail, head = len(colours), len(colours) + 1
                    colours += [_TAIL, _HEAD]
                    self._edges += [(owner, tail), (point, tail), (tail, head), (image, head)]
        for hole in rules.hole_sets:
            self._edges += [(player, len(colours)) for player in hole]
            colours.append(_HOLE)
        if given:
            add_design(given, colours, self._edges)

    @classmethod
    def of(cls, rules: Rules, action: Action, given: Design | None) -> Self | None:
        """None if the group is too large, or moves rounds without moving players."""
        players, generators = len(action.players[0]), action.players
        if not (on_players := elements_of(generators, LARGEST_TABLE)):
            return None
        if action.rounds:
            both = zip(generators, action.rounds, strict=True)
            generators = tuple((*g, *(players + r for r in on_rounds)) for g, on_rounds in both)
            if not elements_of(generators, len(on_players)):
                return None
        elements = _invariant_generators(SmallGroup(generators))
        return cls(rules, elements, given) if len(elements) * players <= _MOST_ARROWS else None

    def keeping(self, *designs: Design) -> ColouredGraph:
        """The graph whose automorphisms also map each of these designs to itself."""
        colours, edges = self._colours.copy(), self._edges.copy()
        for layer, design in enumerate(designs, 1):
            add_design(design, colours, edges, layer)
        return ColouredGraph(self._players, colours, edges)


def _invariant_generators(group: SmallGroup) -> list[Permutation]:
    """All elements of a few cycle types, which conjugation can only permute."""
    of_type = defaultdict(list)
    for number, element in enumerate(group.elements):
        of_type[cycle_type(element)].append(number)
    chosen: list[int] = []
    for numbers in sorted(of_type.values(), key=lambda n: len(n) / len(group.generated_by(n))):
        if not group.generated_by(chosen).issuperset(numbers):
            chosen += numbers
    return [group.elements[number] for number in chosen]
