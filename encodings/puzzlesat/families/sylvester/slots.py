"""The orbits that a group can have on the weeks, and that a week's stabiliser can have on its days.

A slot has room for one such orbit. Its base week or day is fixed by the slot's generators.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from puzzlesat.errors import TooLargeError
from puzzlesat.families.sylvester.counting import (
    objection_to,
    possible_fixed_weeks,
)
from puzzlesat.problems.designs import Kirkman
from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.action import Permutation, fixed_points, point_orbits
from puzzlesat.symmetry.coset_actions import orbit_types
from puzzlesat.symmetry.counting import possible_fixed_rounds
from puzzlesat.symmetry.groups import LARGEST_TABLE, SmallGroup, elements_of
from puzzlesat.symmetry.orbits import SlotOrbits

Generators = tuple[Permutation, ...]
_MOST_SUBGROUPS = 100  # each takes a pass over all triples


@dataclass(frozen=True)
class Slot:
    generators: Generators
    length: int  # of the orbit
    normaliser: Generators = ()  # these lead to the other members that could be the base
    follows: bool = False  # whether the slot before is of the same kind, and could trade places
    named_by: Subset | None = None  # a triple that the base must hold


@lru_cache(maxsize=64)
def week_slots(generators: Generators) -> list[Slot]:
    """There are none if counting rules the group out."""
    players = len(generators[0])
    if objection_to(generators):
        return []
    pair = kept_pair(generators)
    if pair is None:
        return _optional_slots(generators, players - 2, partial(possible_fixed_weeks, players))
    # The pair has a different third player in each week, and the weeks move as those do.
    orbits = SlotOrbits(players, players, [(g, g) for g in generators])
    return [
        Slot(tuple(orbits.stabiliser[x]), 1 + len(others), named_by=tuple(sorted([*pair, x])))
        for x, *others in orbits.orbits
        if x not in pair
    ]


@lru_cache(maxsize=64)
def day_slots(stabiliser: Generators, players: int) -> list[Slot]:
    rules = Kirkman(players).rules
    generators = stabiliser or (tuple(range(players)),)
    return _optional_slots(generators, players // 2, partial(possible_fixed_rounds, rules))


def kept_pair(generators: Sequence[Permutation]) -> Subset | None:
    """Two players whom the group fixes or swaps."""
    orbits = point_orbits(generators, len(generators[0]))
    fixed = [orbit[0] for orbit in orbits if len(orbit) == 1]
    pairs = [fixed[:2], *orbits]
    return next((tuple(sorted(pair)) for pair in pairs if len(pair) == 2), None)


def _optional_slots(
    generators: Generators, total: int, may_fix: Callable[[int, int], Collection[int]]
) -> list[Slot]:
    """For each conjugacy class of subgroups, as many slots as counting leaves room for."""
    group = SmallGroup(generators) if elements_of(generators, LARGEST_TABLE) else None
    subgroups, is_complete = group.subgroup_classes(_MOST_SUBGROUPS) if group else ([], False)
    if not group or not is_complete:
        raise TooLargeError(
            f"the orbits encoding lists the subgroups of up to {LARGEST_TABLE:,} elements, in up "
            f"to {_MOST_SUBGROUPS} classes; use --encoding meet for this group"
        )
    most_fixed = [
        max(may_fix(prime, fixed_points(group.elements[g])), default=-1)
        for g, prime in group.prime_classes.items()
    ]
    if -1 in most_fixed:
        return []
    slots = []
    for orbit in sorted(orbit_types(group, subgroups), key=lambda orbit: orbit.length):
        subgroup, length = orbit.stabiliser, orbit.length
        limits = [most // own for most, own in zip(most_fixed, orbit.fixed, strict=True) if own]
        if copies := min([total // length, *limits]):
            inner, outer = (
                tuple(group.elements[g] for g in group.generators_of(members))
                for members in (subgroup, group.normaliser(subgroup))
            )
            first = Slot(inner, length, outer)
            slots += [first, *[replace(first, follows=True)] * (copies - 1)]
    return slots
