"""Permutations, and a prescribed group with its subgroups. Players count from 1; 0 stays put."""

from collections.abc import Iterable, Sequence
from functools import cache

from puzzlesat.checker.folder import require
from puzzlesat.errors import TooLargeError

Permutation = tuple[int, ...]
Block = tuple[int, ...]
_MOST_ELEMENTS, _MOST_ELEMENTS_FOR_SUBGROUPS = 25_000, 500


def permutation(images: Sequence[int], points: int) -> Permutation:
    is_one = len(images) == points and sorted(images) == list(range(1, points + 1))
    require(is_one, "a renaming is no permutation")
    return (0, *map(int, images))


def image(block: Iterable[int], renaming: Sequence[int]) -> Block:
    return tuple(sorted([renaming[player] for player in block]))


def then(first: Permutation, second: Permutation) -> Permutation:
    return tuple([second[point] for point in first])


def conjugate(element: Permutation, renaming: Permutation) -> Permutation:
    return tuple([b for _, b in sorted(zip(renaming, then(element, renaming), strict=True))])


def generated(
    generators: Sequence[Permutation], points: int, most: int = _MOST_ELEMENTS
) -> frozenset[Permutation]:
    found = set(queue := [tuple(range(points + 1))])
    for element in queue:
        new = {then(element, generator) for generator in generators} - found
        found |= new
        queue += new
        if len(found) > most:
            raise TooLargeError(f"a group of more than {most:,} elements is too large to check")
    return frozenset(found)


class Group:
    """Its subgroups are known by their numbers. They are sorted, and 0 is the whole group."""

    def __init__(self, generators: Sequence[Permutation], players: int, has_rounds: bool) -> None:
        most = _MOST_ELEMENTS_FOR_SUBGROUPS if has_rounds else _MOST_ELEMENTS
        self.elements = generated(generators, players, most)
        found: dict[frozenset[Permutation], list[Permutation]] = {generated([], players): []}
        for subgroup in (queue := list(found) if has_rounds else []):
            for element in _transversal(self.elements, subgroup):
                more = [*found[subgroup], element]
                if found.setdefault(larger := generated(more, players), more) is more:
                    queue.append(larger)
        self.subgroups = sorted(queue or [self.elements], key=lambda h: (-len(h), sorted(h)))
        self.number = {subgroup: number for number, subgroup in enumerate(self.subgroups)}
        self.cosets, self.moved = cache(self._cosets), cache(self._moved)

    def within(self, k: int) -> list[int]:
        return [h for h, subgroup in enumerate(self.subgroups) if subgroup <= self.subgroups[k]]

    def orbit(self, h: int, block: Block) -> list[Block]:
        return sorted({image(block, element) for element in self.subgroups[h]})

    def orbits(self, h: int, blocks: Iterable[Block]) -> dict[Block, list[Block]]:
        """Each under its least block. The blocks are those of whole orbits, in sorted order."""
        orbits, seen = {}, set[Block]()
        for block in blocks:
            if block not in seen:
                orbits[block] = self.orbit(h, block)
                seen.update(orbits[block])
        return orbits

    def _cosets(self, k: int, h: int) -> list[Permutation]:
        """An element of subgroup k for each place to which it moves a thing with stabiliser h."""
        return _transversal(self.subgroups[k], self.subgroups[h])

    def _moved(self, h: int, renaming: Permutation) -> int:
        """The stabiliser that a thing has after a renaming that normalises the group."""
        return h and self.number[frozenset(conjugate(g, renaming) for g in self.subgroups[h])]


def _transversal(
    group: frozenset[Permutation], subgroup: frozenset[Permutation]
) -> list[Permutation]:
    found, seen = [], set[Permutation]()
    for element in sorted(group):
        if element not in seen:
            found.append(element)
            seen.update(then(h, element) for h in subgroup)
    return found
