"""Canonical labels of a partial design, under the renamings that the checker accepts."""

from collections.abc import Iterable
from functools import lru_cache

from puzzlesat.checker.groups import Permutation
from puzzlesat.checker.partial import Partial, Space
from puzzlesat.problems.rules import from_one
from puzzlesat.symmetry.graphs import ColouredGraph, Edge

_MOST_ARROWS = 4000
_NOBODY, _PLAYER, _HOLE, _TAIL, _HEAD, _ELEMENT, _SUBGROUP, _NAMED = range(8)
_GIVEN, _CHOSEN, _FIRST_FREE = 8, 11, 14  # the first two have a colour for blocks, rounds, weeks


class _Drawing:
    def __init__(self, colours: list[int], edges: list[Edge]) -> None:
        self.colours, self.edges = colours, edges

    def join(self, colour: int, members: Iterable[int]) -> int:
        members = list(members)  # which may add vertices
        self.edges += [(member, len(self.colours)) for member in members]
        self.colours.append(colour)
        return len(self.colours) - 1


class PartialGraph(ColouredGraph):
    def __init__(self, space: Space, developed: Partial) -> None:
        fixed, subgroups = _background(space)
        drawing = _Drawing(fixed.colours.copy(), fixed.edges.copy())
        for k, week in developed:
            rounds = [
                drawing.join(_CHOSEN + 1, [subgroups[h], *(drawing.join(_CHOSEN, b) for b in r)])
                for h, r in week
            ]
            drawing.join(_CHOSEN + 2, [subgroups[k], *rounds])
        super().__init__(len(space.identity), drawing.colours, drawing.edges)


def labelled(graph: ColouredGraph) -> tuple[bytes, tuple[int, ...]]:
    """The canonical form, and the place of each point in it."""
    return graph.key(), graph._labels[: graph._points]


def renaming_between(labels: tuple[int, ...], others: tuple[int, ...]) -> Permutation:
    point = {label: p for p, label in enumerate(others)}
    return tuple([point[label] for label in labels])


@lru_cache(maxsize=2)
def _background(space: Space) -> tuple[_Drawing, list[int]]:
    """The holes, the group and what is given; and the vertex of each subgroup.

    Of a large group only the generators are drawn, which leaves its centraliser.
    """
    question, group, players = space.question, space.group, space.rules.players
    drawing = _Drawing([_NOBODY] + [_PLAYER] * players, [])
    for hole in space.rules.hole_sets:
        drawing.join(_HOLE, from_one(hole))
    for week in question.given:
        rounds = (drawing.join(_GIVEN + 1, (drawing.join(_GIVEN, b) for b in r)) for r in week)
        drawing.join(_GIVEN + 2, rounds)

    def drawn(colour: int, element: Permutation) -> int:
        moved = ((p, image) for p, image in enumerate(element) if p != image)
        tails = (drawing.join(_TAIL, [p, drawing.join(_HEAD, [image])]) for p, image in moved)
        return drawing.join(colour, tails)

    if len(group.elements) * players <= _MOST_ARROWS:
        vertex = {element: drawn(_ELEMENT, element) for element in sorted(group.elements)}
        subgroups = [drawing.join(_SUBGROUP, map(vertex.__getitem__, h)) for h in group.subgroups]
    else:
        for colour, element in enumerate(question.generators, _FIRST_FREE):
            drawn(colour, element)
        first = _FIRST_FREE + len(question.generators)
        subgroups = [drawing.join(first + h, []) for h in range(len(group.subgroups))]
    for h in space.named.elements() if space.named else ():
        drawing.join(_NAMED, [subgroups[h]])
    return drawing, subgroups
