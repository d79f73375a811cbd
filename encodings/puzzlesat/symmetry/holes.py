"""Numbers the points of an action so that it maps holes to holes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from puzzlesat.symmetry.action import Permutation, compose, inverse
from puzzlesat.symmetry.groups import SmallGroup, Subgroup

# The stabiliser of a hole, and within it a stabiliser for each orbit of points that it meets.
_HoleOrbit = tuple[Subgroup, list[Subgroup]]
_MOST_STEPS = 300


class HoleFinder:
    """A hole with stabiliser H has |H| / |S| points of an orbit whose stabiliser S lies in H."""

    def __init__(self, group: SmallGroup, subgroups: Sequence[Subgroup], holes: Sequence[int]):
        self._group, self._subgroups, self._holes = group, subgroups, holes
        self._inside = cache(self._conjugate_inside)

    def actions(self, stabilisers: Sequence[Subgroup], most: int) -> list[tuple[Permutation, ...]]:
        """The generators on the points, for a few ways to lay the holes."""
        ways = self._ways(list(stabilisers), Counter(self._holes), iter(range(_MOST_STEPS)))
        return list(map(self._numbered, islice(ways, most)))

    def _ways(
        self, orbits: list[Subgroup], holes: Counter[int], steps: Iterator[int]
    ) -> Iterator[list[_HoleOrbit]]:
        if not orbits:
            yield []
            return
        for h in (h for h in self._subgroups if self._inside(orbits[0], h)):
            length = self._group.order // len(h)
            for size in (size for size, times in holes.items() if times >= length):
                taken, left, room = [], [], size
                for stabiliser in orbits:
                    if (inner := self._inside(stabiliser, h)) and len(h) // len(inner) <= room:
                        taken.append(inner)
                        room -= len(h) // len(inner)
                    else:
                        left.append(stabiliser)
                has_first = len(h) // len(orbits[0]) <= size
                if has_first and not room and next(steps, None) is not None:
                    rest = self._ways(left, holes - Counter({size: length}), steps)
                    yield from ([(h, taken), *others] for others in rest)

    def _conjugate_inside(self, stabiliser: Subgroup, h: Subgroup) -> Subgroup | None:
        return min(
            filter(h.issuperset, self._group.conjugates(stabiliser)), key=sorted, default=None
        )

    def _numbered(self, way: list[_HoleOrbit]) -> tuple[Permutation, ...]:
        group, members = self._group, dict[tuple[int, int], list[int]]()
        leaders = (
            (number, group.cosets(h)[0][leader])
            for number, (h, stabilisers) in enumerate(way)
            for stabiliser in stabilisers
            for leader in group.cosets(stabiliser)[1]
        )
        for point, hole in enumerate(leaders):
            members.setdefault(hole, []).append(point)
        unused, order = list(members.values()), list[int]()
        for size in self._holes:
            unused.remove(hole_points := next(points for points in unused if len(points) == size))
            order += hole_points
        generators = group.acting_on([s for _, stabilisers in way for s in stabilisers])
        return tuple(compose(compose(tuple(order), g), inverse(order)) for g in generators)
