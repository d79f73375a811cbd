"""Leaves each design one way to fill the slots of its weeks, or of a week's days.

Slots of one kind are sorted by the first class of triples that they hold. Of the members of an
orbit that could be its base, the base is the one with the least triple of that class.
"""

from collections.abc import Sequence, Set

from puzzlesat.cnf.formula import FALSE, Formula
from puzzlesat.families.sylvester.slots import Generators, Slot
from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.action import Permutation, point_orbits
from puzzlesat.symmetry.orbits import subset_orbits


def order_slots(formula: Formula, slots: Sequence[Slot], holds: list[list[int]]) -> list[list[int]]:
    """Sort the slots. Return, for each slot and class, whether the slot holds an earlier class."""
    earlier: list[list[int]] = []
    for slot, row in zip(slots, holds, strict=True):
        if slot.follows:
            for literal, needed in zip(row, earlier[-1], strict=True):
                formula.add([-literal, needed])
        earlier.append([FALSE])
        for literal in row[:-1]:
            earlier[-1].append(formula.any_of([earlier[-1][-1], literal]))
    return earlier


def leaders(slot: Slot, triples: Sequence[Subset]) -> set[Subset]:
    """Those of the sorted triples that no other choice of the base makes less."""
    return {orbit[0] for orbit in subset_orbits(slot.normaliser, triples)}


def choose_bases(
    slots: Sequence[Slot],
    parts: Sequence[Set[Subset]],
    generators: Generators,
    classes: Sequence[Sequence[Subset]],
) -> list[int | None]:
    """Which of these weeks or days is the base of each slot. None leaves a slot empty."""
    place = {frozenset(part): index for index, part in enumerate(parts)}
    rank = {triple: (c, triple) for c, triples in enumerate(classes) for triple in triples}

    def moved(generator: Permutation) -> Permutation:
        images = (frozenset(tuple(sorted(generator[p] for p in t)) for t in part) for part in parts)
        return tuple(place.get(image, index) for index, image in enumerate(images))

    orbits = point_orbits(map(moved, generators), len(parts))
    left = {index: orbit for orbit in orbits for index in orbit}
    chosen = []
    for slot in slots:
        moves = list(map(moved, slot.generators))
        fitting = [
            index
            for index, orbit in left.items()
            if len(orbit) == slot.length and all(move[index] == index for move in moves)
            if slot.named_by is None or slot.named_by in parts[index]
        ]
        base = min(fitting, key=lambda index: min(rank[t] for t in parts[index]), default=None)
        chosen.append(base)
        left = {index: orbit for index, orbit in left.items() if base not in orbit}
    return chosen
