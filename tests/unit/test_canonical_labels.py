"""Canonical forms are right whichever way round igraph gives its permutation."""

from itertools import combinations, permutations
from types import SimpleNamespace

import igraph
import pytest

from puzzlesat.symmetry import graphs
from puzzlesat.symmetry.graphs import ColouredGraph


class Inverted(igraph.GraphBase):
    def canonical_permutation(self, color):
        given = super().canonical_permutation(color=color)
        return [given.index(vertex) for vertex in range(len(given))]


@pytest.fixture(params=[igraph.GraphBase, Inverted])
def convention(request, monkeypatch):
    monkeypatch.setattr(graphs, "load_igraph", lambda: SimpleNamespace(GraphBase=request.param))
    graphs._igraph_lists_vertices.cache_clear()
    yield
    graphs._igraph_lists_vertices.cache_clear()


def test_graphs_share_a_key_exactly_when_they_are_isomorphic(convention):
    # The two-by-three matrices of zeros and ones, with rows and columns at any vertices.
    cells, forms = [(row, column) for row in (0, 1) for column in (2, 3, 4)], {}
    for edges in (chosen for size in range(7) for chosen in combinations(cells, size)):
        form = min(
            sorted(((rows + columns)[a], (rows + columns)[b]) for a, b in edges)
            for rows in permutations((0, 1))
            for columns in permutations((2, 3, 4))
        )
        for place in list(permutations(range(5)))[::7]:
            colours = [int(place.index(vertex) > 1) for vertex in range(5)]
            key = ColouredGraph(5, colours, [(place[a], place[b]) for a, b in edges]).key()
            assert forms.setdefault(key, form) == form
    assert len(forms) == 13
