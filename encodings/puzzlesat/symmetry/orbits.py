"""Orbits of a group on rounds or weeks, and on sets of players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import comb

from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.action import Permutation, compose, inverse, point_orbits


class SlotOrbits:
    """How a group of player permutations moves some slots, which are rounds or weeks.

    The least slot of each orbit is its base. What the base holds decides the whole orbit, and
    the base's stabiliser (generated as in Schreier's lemma) must map that to itself.
    """

    def __init__(
        self, players: int, slots: int, generators: Iterable[tuple[Permutation, Permutation]] = ()
    ) -> None:
        self.players = players
        self._generators = list(generators)
        self.orbits = point_orbits([on_slots for _, on_slots in self._generators], slots)
        self.base = {slot: orbit[0] for orbit in self.orbits for slot in orbit}
        self.to_base: dict[int, Permutation] = {}
        self.stabiliser: dict[int, list[Permutation]] = {}
        identity = tuple(range(players))
        for orbit in self.orbits:
            from_base, loops = {orbit[0]: identity}, dict[Permutation, None]()
            self.to_base[orbit[0]] = identity
            for slot in orbit:
                for on_players, on_slots in self._generators:
                    step, reached = compose(from_base[slot], on_players), on_slots[slot]
                    if reached in from_base:
                        loops[compose(step, self.to_base[reached])] = None
                    else:
                        from_base[reached], self.to_base[reached] = step, inverse(step)
            self.stabiliser[orbit[0]] = [loop for loop in loops if loop != identity]

    @property
    def bases(self) -> list[int]:
        return list(self.stabiliser)

    def in_base(self, subset: Iterable[int], slot: int) -> Subset:
        """The subset of the base slot that corresponds to this subset of this slot."""
        to_base = self.to_base[slot]
        return tuple(sorted([to_base[player] for player in subset]))

    def player_representatives(self, base: int) -> list[int]:
        return [orbit[0] for orbit in point_orbits(self.stabiliser[base], self.players)]

    def have_same_stabiliser(self, slot: int, other: int) -> bool:
        """Whether swapping the roles of the two slots respects the group."""
        partner, queue = {slot: other}, [slot]
        for current in queue:
            for _, on_slots in self._generators:
                image, wanted = on_slots[current], on_slots[partner[current]]
                if image not in partner:
                    partner[image] = wanted
                    queue.append(image)
                elif partner[image] != wanted:
                    return False
        return len(set(partner.values())) == len(partner)


def subset_orbits(
    generators: Sequence[Permutation], subsets: Iterable[Subset]
) -> Iterator[list[Subset]]:
    """The orbits that meet `subsets`, each starting with the first subset met."""
    seen: set[Subset] = set()
    for start in subsets:
        if start in seen:
            continue
        orbit = [start]
        if generators:
            seen.add(start)
            for subset in orbit:
                for generator in generators:
                    image = tuple(sorted([generator[point] for point in subset]))
                    if image not in seen:
                        seen.add(image)
                        orbit.append(image)
        yield orbit


def repeats_no_set(blocks: list[Subset], size: int) -> bool:
    """Whether no two blocks share so many players."""
    parts = set(chain.from_iterable(combinations(block, size) for block in blocks))
    return len(parts) == len(blocks) * comb(len(blocks[0]), size)
