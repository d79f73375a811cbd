"""How many solutions an isomorphism class holds, from its automorphisms alone.

This shares nothing with the search, so it is the second count that checks a classification.
The renamings of a design that meet a condition, divided by its automorphisms, are its copies.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from math import comb, factorial, prod

from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    LargeSet,
    Schedule,
    groups_of,
)
from puzzlesat.symmetry.action import Action, Permutation, compose, cycle_type, point_orbits
from puzzlesat.symmetry.base_blocks import image
from puzzlesat.symmetry.canonical import DesignGraph, Symmetric
from puzzlesat.symmetry.groups import elements_of

_MOST_CANDIDATES = 100_000
_MOST_PARTS = 5000


def labelled_copies(
    found: Symmetric, rules: Rules, action: Action | None, given: Design | None
) -> int | None:
    """The copies that the action fixes or that hold what is given. None if that is too hard."""
    renamings: int | None = rules.renamings
    if (action and given) or (rules.holes and (action or given)):
        return None
    if action:
        is_plain = action.rounds is None or (rules.pairs_meet_once and rules.has_equal_rounds)
        renamings = _conjugations_into(found, action) if is_plain else None
    elif given:
        renamings = _embeddings(given, found.design, rules.players)
    return None if renamings is None else renamings // found.automorphisms


def _embeddings(given: Design, design: Design, players: int) -> int | None:
    """The renamings that turn what is given into a part of the design."""
    pool: Sequence[object]
    if isinstance(given, BlockSystem):
        kind, pool, size = type(given), groups_of(design), len(given.blocks)
    elif isinstance(given, Schedule) and isinstance(design, Schedule):
        kind, pool, size = type(given), design.rounds, len(given.rounds)  # type: ignore[assignment]
    else:
        assert isinstance(design, LargeSet)
        return None
    if comb(len(pool), size) > _MOST_PARTS:
        return None
    everyone = range(1, players + 1)
    wanted = DesignGraph(given, everyone)
    key = wanted.key()
    different = set(combinations(sorted(pool), size))
    parts = (DesignGraph(kind(part), everyone) for part in different)  # type: ignore[arg-type]
    return sum(part.key() == key for part in parts) * wanted.automorphism_count()


def _conjugations_into(found: Symmetric, action: Action) -> int | None:
    """The renamings that turn all the generators into automorphisms of the design."""
    if action.rounds is None:  # then most classes share the answer, as they share the group
        found = Symmetric(BlockSystem(()), found.automorphisms, found.generators)
    return _count_conjugations(found, action)


@lru_cache(maxsize=64)
def _count_conjugations(found: Symmetric, action: Action) -> int | None:
    generators = action.players
    if found.automorphisms > _MOST_CANDIDATES:
        return None
    identity = tuple(range(len(generators[0])))
    of_type = defaultdict(list)
    for element in elements_of([identity, *found.generators], found.automorphisms) or []:
        of_type[_cycle_type(element)].append(element)
    candidates = [of_type[cycle_type(generator)] for generator in generators]
    if prod(map(len, candidates)) > _MOST_CANDIDATES:
        return None
    wanted = _wanted_types(generators)
    centraliser = prod(ways**n * factorial(n) for (_, ways), n in wanted.items())
    # The cycle types of the products rule out most lists cheaply.
    of_product = cycle_type(reduce(compose, generators))
    likely = (h for h in product(*candidates) if _cycle_type(reduce(compose, h)) == of_product)
    images = [h for h in likely if len(h) == 1 or _orbit_types(h) == wanted]
    if action.rounds is not None:
        assert isinstance(found.design, Schedule)
        place = {g: r for r, groups in enumerate(found.design.rounds) for g in groups}
        firsts = [groups[0] for groups in found.design.rounds]
        on_rounds = ([tuple(place[image(b, g)] for b in firsts) for g in h] for h in images)
        return centraliser * sum(_orbit_types(h) == _wanted_types(action.rounds) for h in on_rounds)
    return centraliser * len(images)


_cycle_type = lru_cache(maxsize=4096)(cycle_type)  # the prescribed group is in every class


@lru_cache(maxsize=2)
def _wanted_types(generators: tuple[Permutation, ...]) -> Counter[tuple[object, int]]:
    return _orbit_types(generators)


def _orbit_types(generators: Sequence[Permutation]) -> Counter[tuple[object, int]]:
    """Equal exactly for conjugate lists. Each type comes with the symmetries of one orbit."""
    types: Counter[tuple[object, int]] = Counter()
    for orbit in point_orbits(generators, len(generators[0])):
        views = [_as_seen_from(start, generators) for start in orbit]
        types[min(views), views.count(min(views))] += 1
    return types


def _as_seen_from(start: int, generators: Sequence[Permutation]) -> tuple[int, ...]:
    number, queue, view = {start: 0}, [start], []
    for point in queue:
        for generator in generators:
            if generator[point] not in number:
                number[generator[point]] = len(queue)
                queue.append(generator[point])
            view.append(number[generator[point]])
    return tuple(view)
