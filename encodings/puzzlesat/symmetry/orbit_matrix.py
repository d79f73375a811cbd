"""A design under a group as a smaller cover problem (Kramer and Mesner, 1976)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from puzzlesat.problems.rules import Rules, Subset
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.orbits import subset_orbits


class OrbitMatrix:
    """A row is an orbit of t-sets. A column is an orbit of blocks that has none over `most` times.

    Without a group, each orbit has one member. Stored formulas rely on the order of the columns.
    """

    def __init__(self, rules: Rules, generators: Sequence[Permutation], t: int, most: int) -> None:
        self.most = most
        self.rows = list(subset_orbits(generators, rules.subsets(t)))
        self.row_of = {subset: r for r, orbit in enumerate(self.rows) for subset in orbit}
        self.columns: list[list[Subset]] = []
        # For each column, each row as often as its blocks hold one set of that row.
        self.entries: list[Sequence[int]] = []
        for orbit in subset_orbits(generators, rules.options()):
            entries = tuple(map(self.row_of.__getitem__, combinations(orbit[0], t)))
            if len(orbit) > 1:
                held = Counter(entries).items()
                times = {r: count * len(orbit) // len(self.rows[r]) for r, count in held}
                if max(times.values()) > most or (
                    rules.holes and not all(map(rules.allows, orbit))
                ):
                    continue
                entries = tuple(Counter(times).elements())
            elif generators:
                entries = tuple(dict.fromkeys(entries))
            self.columns.append(orbit)
            self.entries.append(entries)
        self.column_of = {block: c for c, orbit in enumerate(self.columns) for block in orbit}

    def room(self, chosen: Iterable[int]) -> list[int]:
        """How much more each row can take beside these columns."""
        room = [self.most] * len(self.rows)
        for column in chosen:
            for row in self.entries[column]:
                room[row] -= 1
        return room

    def fitting(self, room: Sequence[int]) -> int:
        """A bit for each column that still fits."""
        too_large = 0
        for above, left in zip(self.above, room, strict=True):
            if left < len(above):
                too_large |= above[max(left, 0)]
        return (1 << len(self.columns)) - 1 & ~too_large

    def copies(self, column: int, room: Sequence[int]) -> int:
        """How often the column fits."""
        entries = self.entries[column]
        if len(set(entries)) == len(entries):
            return min(map(room.__getitem__, entries))
        return min(room[row] // times for row, times in Counter(entries).items())

    @cached_property
    def above(self) -> list[list[int]]:
        """For each row, and n = 0, 1, ..., a bit for each column whose entry is above n."""
        columns: list[list[list[int]]] = [[[]] for _ in self.rows]
        for column, entries in enumerate(self.entries):
            for row, times in Counter(entries).items():
                columns[row] += [[] for _ in range(times - len(columns[row]))]
                for above in columns[row][:times]:
                    above.append(column)
        return [list(map(as_bits, row)) for row in columns]


orbit_matrix = lru_cache(maxsize=4)(OrbitMatrix)


def as_bits(numbers: Sequence[int]) -> int:
    """The numbers rise."""
    digits = bytearray(b"0" * (numbers[-1] + 1 if numbers else 1))
    for number in numbers:
        digits[~number] = ord("1")
    return int(digits, 2)


def set_bits(bits: int) -> Iterator[int]:
    digits, number = f"{bits:b}"[::-1], -1
    while (number := digits.find("1", number + 1)) >= 0:
        yield number
