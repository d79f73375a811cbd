"""Canonical forms and automorphisms of coloured graphs, by BLISS."""

import hashlib
from array import array
from functools import cache, cached_property
from itertools import permutations
from typing import Any

from puzzlesat.deadline import stops_unmasked
from puzzlesat.startup import load_igraph
from puzzlesat.symmetry.action import Permutation, inverse

Edge = tuple[int, int]


class ColouredGraph:
    """Its first vertices are the `points`. The colours must say which end of an edge is first."""

    def __init__(self, points: int, colours: list[int], edges: list[Edge]) -> None:
        self._points, self._colours, self._edges = points, colours, edges
        with stops_unmasked():
            self._graph = load_igraph().GraphBase(len(colours), edges)

    @property
    def size(self) -> int:
        return len(self._edges)

    def key(self) -> bytes:
        """A digest that isomorphic graphs share. It may differ between releases of igraph."""
        label, size = self._labels, len(self._colours)
        numbers = sorted([label[a] * size + label[b] for a, b in self._edges])
        numbers += [-1 - self._colours[vertex] for vertex in self._order]
        return hashlib.sha256(array("q", numbers)).digest()

    def automorphism_count(self) -> int:
        return int(self._bliss("count_automorphisms"))

    def automorphism_generators(self) -> list[Permutation]:
        """What they do to the points."""
        generators = self._bliss("automorphism_group")
        return [tuple(images[: self._points]) for images in generators]

    @cached_property
    def _order(self) -> Permutation:
        """The vertex at each canonical position."""
        permutation = tuple(self._bliss("canonical_permutation"))
        return permutation if _igraph_lists_vertices() else inverse(permutation)

    @cached_property
    def _labels(self) -> Permutation:
        return inverse(self._order)

    @stops_unmasked()
    def _bliss(self, method: str) -> Any:
        return getattr(self._graph, method)(color=self._colours)


@cache
def _igraph_lists_vertices() -> bool:
    """igraph 1.0 lists the vertex at each position, but documents the position of each vertex.

    Only the true reading brings all colourings of three lone vertices into one form.
    """
    graphs = [ColouredGraph(0, list(colours), []) for colours in permutations(range(3))]
    forms = {tuple(g._colours[v] for v in g._bliss("canonical_permutation")) for g in graphs}
    return len(forms) == 1
