"""A design as one member of each orbit under a group, and the way back.

Players count from 1, as in solutions. A generator lists the images of 0..n-1.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesat.errors import TooLargeError
from puzzlesat.problems.solutions import BlockSystem, Design, LargeSet, Schedule, normalised
from puzzlesat.symmetry.action import Permutation, compose, inverse, point_orbits

Block = tuple[int, ...]
Part = tuple[Any, ...]  # a block, a round of blocks or a week of rounds, sorted at every level
# Sylvester's problem for 200 players has 4 million seats.
MOST_SEATS = 5_000_000


@dataclass(frozen=True)
class Base:
    """A design, week or round: the images of its parts under the group of its generators."""

    generators: tuple[Permutation, ...]
    parts: "tuple[Base | Block, ...]"

    @property
    def blocks(self) -> list[Block]:
        """One of each orbit, whichever week and round it is in."""
        return [
            b for part in self.parts for b in (part.blocks if isinstance(part, Base) else [part])
        ]


def base_of(design: Design, generators: Iterable[Permutation]) -> Base:
    """One member of each orbit. Generators that change the design are left out."""
    parts = _parts(design)
    kept = [g for g in generators if image(parts, g) == parts and g != tuple(range(len(g)))]
    return Base(tuple(kept), _reduced(parts, kept).parts)


def developed(base: Base) -> Design:
    """The whole design, unchecked. Two base parts of one orbit give that orbit twice."""
    depth, first = 0, base.parts[0]
    while isinstance(first, Base):
        depth, first = depth + 1, first.parts[0]
    forms: list[type[Design]] = [BlockSystem, Schedule, LargeSet]
    return forms[depth](_developed(base, MOST_SEATS))


def image(part: Part, generator: Permutation) -> Part:
    if isinstance(part[0], int):
        return tuple(sorted([generator[player - 1] + 1 for player in part]))
    return tuple(sorted([image(inner, generator) for inner in part]))


def orbit_of(
    part: Part, generators: Sequence[Permutation], most_seats: int = MOST_SEATS
) -> list[Part]:
    orbit, seen, most = [part], {part}, most_seats // _seats(part)
    for member in orbit:
        if len(orbit) > most:
            raise TooLargeError(f"the base blocks develop into more than {MOST_SEATS:,} seats")
        for generator in generators:
            if (other := image(member, generator)) not in seen:
                seen.add(other)
                orbit.append(other)
    return orbit


def _parts(design: Design) -> Part:
    design = normalised(design)
    if isinstance(design, BlockSystem):
        return design.blocks
    return design.rounds if isinstance(design, Schedule) else design.weeks


def _seats(part: Part) -> int:
    return len(part) if isinstance(part[0], int) else sum(map(_seats, part))


def _developed(base: Base, most_seats: int) -> Part:
    found: list[Part] = []
    for part in base.parts:
        first = _developed(part, most_seats) if isinstance(part, Base) else tuple(sorted(part))
        orbit = orbit_of(first, base.generators, most_seats)
        most_seats -= len(orbit) * _seats(first)
        found += orbit
    return tuple(sorted(found))


def _reduced(parts: Part, generators: Sequence[Permutation]) -> Base:
    """With only as many of the generators as it takes to give the same orbits."""
    copies = Counter(parts)
    parts = tuple(copies)
    place = {part: index for index, part in enumerate(parts)}
    moves = {g: tuple(place[image(part, g)] for part in parts) for g in generators}
    needed: list[Permutation] = []
    orbits = point_orbits([], len(parts))
    for generator in sorted(moves, key=lambda g: len(point_orbits([moves[g]], len(parts)))):
        merged = point_orbits([moves[g] for g in (*needed, generator)], len(parts))
        if len(merged) < len(orbits):
            needed.append(generator)
            orbits = merged
    if isinstance(parts[0][0], int):
        return Base(
            tuple(needed), tuple(p for o in orbits for p in [parts[o[0]]] * copies[parts[o[0]]])
        )
    # A base week or round that the given generators fix needs fewer further ones.
    bases = (max(orbit, key=lambda i: sum(m[i] == i for m in moves.values())) for orbit in orbits)
    inner = [
        reduced
        for base in bases
        for reduced in [_reduced(parts[base], _stabiliser(base, moves))] * copies[parts[base]]
    ]
    return Base(tuple(needed), tuple(inner))


def _stabiliser(start: int, moves: dict[Permutation, Permutation]) -> list[Permutation]:
    """Its generators by Schreier's lemma, beginning with those that the whole group has."""
    if not moves:
        return []
    from_start, queue = {start: tuple(range(len(next(iter(moves)))))}, [start]
    loops: dict[Permutation, None] = {}
    for place in queue:
        for generator, move in moves.items():
            step = compose(from_start[place], generator)
            if move[place] in from_start:
                loops[compose(step, inverse(from_start[move[place]]))] = None
            else:
                from_start[move[place]] = step
                queue.append(move[place])
    return list(loops)
