"""The actions of a group on so many points: each is a multiset of orbits on cosets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd

from puzzlesat.symmetry.groups import SmallGroup, Subgroup


@dataclass(frozen=True, eq=False)
class Orbit:
    stabiliser: Subgroup
    length: int
    fixed: tuple[int, ...]  # the points fixed by an element of each class of prime order


def orbit_types(group: SmallGroup, subgroups: Iterable[Subgroup]) -> list[Orbit]:
    """Longest first. An element fixes as great a share of H's cosets as H has of its conjugates."""
    classes = [group.conjugates(group.generated_by([g])) for g in group.prime_classes]
    orbits = []
    for h in sorted(subgroups, key=len):
        length = group.order // len(h)
        fixed = (length * sum(map(h.issuperset, each)) // len(each) for each in classes)
        orbits.append(Orbit(h, length, tuple(fixed)))
    return orbits


def coset_actions(
    orbits: Sequence[Orbit], points: int, most_types: int
) -> Iterator[tuple[tuple[Orbit, int], ...]]:
    """How many copies of each orbit. The actions with the fewest types come first."""
    if points == 0:
        yield ()
    for type_count in range(1, most_types + 1):
        for types in _fitting(orbits, type_count, points):
            for copies in _copies([orbit.length for orbit in types], points):
                yield tuple(zip(types, copies, strict=True))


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
    if total % gcd(*lengths):
        return
    if not others:
        yield (total // first,)
        return
    step = gcd(*others)
    for count in range((total - sum(others)) // first, 0, -1):
        if (left := total - count * first) % step == 0:
            for rest in _copies(others, left):
                yield count, *rest
