"""The actions of a group on so many points: each is a multiset of orbits on cosets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from puzzlesat.symmetry.action import fixed_points
from puzzlesat.symmetry.groups import SmallGroup, Subgroup


@dataclass(frozen=True)
class Orbit:
    stabiliser: Subgroup
    length: int
    fixed: tuple[int, ...]  # the points fixed by an element of each class of prime order


def orbit_types(group: SmallGroup, subgroups: Iterable[Subgroup]) -> list[Orbit]:
    """Longest first."""
    witnesses = group.prime_classes
    return [
        Orbit(h, group.order // len(h), tuple(map(fixed_points, group.on_cosets(h, witnesses))))
        for h in sorted(subgroups, key=len)
    ]


def coset_actions(
    orbits: Sequence[Orbit], points: int, most_types: int
) -> Iterator[dict[Orbit, int]]:
    """How many copies of each orbit. The actions with the fewest types come first."""
    if points == 0:
        yield {}
    for type_count in range(1, most_types + 1):
        for types in _fitting(orbits, type_count, points):
            for copies in _copies([orbit.length for orbit in types], points):
                yield dict(zip(types, copies, strict=True))


def _fitting(orbits: Sequence[Orbit], count: int, points: int) -> Iterator[tuple[Orbit, ...]]:
    """The choices of so many that have no more points together."""
    if count == 0:
        yield ()
        return
    usable = [orbit for orbit in orbits if orbit.length <= points]
    for index, first in enumerate(usable[: max(0, len(usable) - count + 1)]):
        for rest in _fitting(usable[index + 1 :], count - 1, points - first.length):
            yield first, *rest


def _copies(lengths: Sequence[int], total: int) -> Iterator[tuple[int, ...]]:
    """Positive multiples of the lengths that add up to the total."""
    first, *others = lengths
    if not others:
        if total % first == 0:
            yield (total // first,)
        return
    for count in range((total - sum(others)) // first, 0, -1):
        yield from ((count, *rest) for rest in _copies(others, total - count * first))
