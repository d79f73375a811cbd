"""Symmetries of a formula, by BLISS on the graph of its literals and constraints."""

from collections import Counter
from collections.abc import Iterable, Sequence

from puzzlesat.cnf.formula import TRUE
from puzzlesat.deadline import stops_unmasked
from puzzlesat.startup import load_igraph

Constraint = tuple[str, int, tuple[int, ...]]  # a relation, its bound and its sorted literals


class FormulaGraph:
    def __init__(self, constraints: Iterable[Constraint]) -> None:
        self._vertex: dict[int, int] = {}
        self._kinds: list[object] = []
        self._edges: list[tuple[int, int]] = []
        for relation, bound, literals in dict.fromkeys(constraints):
            members = [
                self._literal(x) if times == 1 else self._join(times, [self._literal(x)])
                for x, times in Counter(literals).items()
            ]
            self._join((relation, bound), members)

    @stops_unmasked()
    def has_symmetry(self, literals: Sequence[int], images: Sequence[int]) -> bool:
        """Whether some symmetry maps each of the literals to its image."""
        marks = [list(map(self._literal, side)) for side in (literals, images)]
        numbers: dict[object, int] = {}
        colourings = []
        for marked in marks:
            kinds = list(self._kinds)
            for place, vertex in enumerate(marked):
                kinds[vertex] = (place, kinds[vertex])
            colourings.append([numbers.setdefault(kind, len(numbers)) for kind in kinds])
        if sorted(colourings[0]) != sorted(colourings[1]):
            return False
        graph = load_igraph().Graph(len(self._kinds), self._edges)
        return bool(graph.isomorphic_bliss(graph, color1=colourings[0], color2=colourings[1]))

    def _literal(self, literal: int) -> int:
        if literal not in self._vertex:
            is_constant = abs(literal) == TRUE
            own = self._vertex[literal] = self._join(str(literal) if is_constant else None, [])
            self._vertex[-literal] = self._join(str(-literal) if is_constant else None, [own])
        return self._vertex[literal]

    def _join(self, kind: object, members: list[int]) -> int:
        new = len(self._kinds)
        self._kinds.append(kind)
        self._edges += [(member, new) for member in members]
        return new
