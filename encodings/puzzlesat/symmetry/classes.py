"""Sorts the designs that one solver found into isomorphism classes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from puzzlesat.problems.solutions import Design, weeks_of
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.canonical import DesignGraph, Symmetric
from puzzlesat.symmetry.forms import forms
from puzzlesat.symmetry.groups import LARGEST_TABLE, elements_of

_MOST_KNOWN_FORMS = 50_000
# The key of each form that was met, and whether its design has no automorphism.
_known_forms: dict[bytes, tuple[bytes, bool]] = {}


def by_class(
    designs: Sequence[Design], players: int, prescribed: tuple[Permutation, ...]
) -> dict[bytes, tuple[Symmetric, int]]:
    """For each canonical form, its least member and the number of members.

    The designs are sorted at every level, and the `prescribed` renamings keep each of them.
    """
    designs, everyone = sorted(designs, key=weeks_of), range(1, players + 1)
    least: dict[bytes, Symmetric] = {}
    members: Counter[bytes] = Counter()
    if len(_known_forms) > _MOST_KNOWN_FORMS:
        _known_forms.clear()
    for design, form in zip(designs, forms(designs, players) or [b""] * len(designs), strict=True):
        key, is_rigid = _known_forms.get(form, (b"", False))
        if is_rigid:
            least.setdefault(key, Symmetric(design, 1, ()))
        elif key not in least:
            graph = DesignGraph(design, everyone, prescribed)
            if (key := key or graph.key()) not in least:
                least[key] = _with_group(design, graph, prescribed)
            if form:
                _known_forms[form] = key, least[key].automorphisms == 1
        members[key] += 1
    return {key: (least[key], count) for key, count in members.items()}


def _with_group(
    design: Design, graph: DesignGraph, prescribed: tuple[Permutation, ...]
) -> Symmetric:
    """Most designs have just the prescribed group, whose order is known."""
    generators = tuple(graph.automorphism_generators())
    if not generators:
        return Symmetric(design, 1, ())
    if (group := _elements(prescribed)).issuperset(generators):
        return Symmetric(design, len(group), tuple(g for g in prescribed if g != min(group)))
    return Symmetric(design, graph.automorphism_count(), generators)


@lru_cache(maxsize=1)
def _elements(generators: tuple[Permutation, ...]) -> frozenset[Permutation]:
    return frozenset((generators and elements_of(generators, LARGEST_TABLE)) or ())
