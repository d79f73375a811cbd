"""The rules of a design as data, with the renamings that keep them. Players count from 0 here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations, pairwise, product
from math import comb, factorial, prod
from random import Random

from puzzlesat.problems.solutions import BlockSystem, Design, Player

Subset = tuple[int, ...]


@dataclass(frozen=True)
class Rules:
    """Within a week, any `strength` players share from `least` to `most` blocks.

    Two players of a hole share none. Each round splits the players into blocks; in a frame it
    leaves out one hole. No block is in two weeks.
    """

    form: type[Design]
    players: int
    sizes: tuple[int, ...]  # that a block may have, in rising order
    # Of a week: 0 for blocks without rounds, None for any number. With several sizes, the most.
    rounds: int | None = 0
    strength: int = 2
    least: int = 1
    most: int | None = 1
    holes: tuple[int, ...] = ()  # the sizes of runs of consecutive players
    is_frame: bool = False
    blocks: int | None = None  # exactly so many
    is_simple: bool = False  # whether a block may not occur twice
    weeks: int = 1

    @property
    def size(self) -> int:
        """Of the largest block."""
        return self.sizes[-1]

    @property
    def groups(self) -> int:
        """Of a round that seats everyone."""
        return self.players // self.size

    @property
    def is_open(self) -> bool:
        """Whether the number of rounds or of blocks is still to be chosen."""
        if self.form is BlockSystem:
            return self.least != self.most and self.blocks is None
        return self.rounds is None

    @cached_property
    def is_exact(self) -> bool:
        """Whether every set is in `most` blocks, as a demand or because the rounds need them."""
        partners = self.rounds and self.rounds * (self.size - 1)
        return self.least == self.most or partners == self.players - 1 > 0

    @property
    def pairs_meet_once(self) -> bool:
        """At most. Then two blocks, or two rounds, are told apart by any of their pairs."""
        return self.strength <= 2 and self.most == 1

    @property
    def copies(self) -> int:
        """How often one block can occur."""
        return 1 if self.is_simple or self.most is None else self.most

    @property
    def has_equal_rounds(self) -> bool:
        """Whether each round seats everyone in blocks of one size."""
        return len(self.sizes) == 1 and not self.is_frame

    @property
    def decisive_strength(self) -> int:
        """If every block holds everyone, the empty set stands for all t-sets."""
        return 0 if self.sizes[0] == self.players and not self.holes else self.strength

    # Options and items

    @cached_property
    def hole_sets(self) -> list[range]:
        return [range(*ends) for ends in pairwise(accumulate(self.holes, initial=0))]

    @cached_property
    def hole_of(self) -> Sequence[int]:
        """Without holes, each player is one."""
        return [h for h, hole in enumerate(self.hole_sets) for _ in hole] or range(self.players)

    def allows(self, players: Sequence[int]) -> bool:
        """Whether these different players may share a block."""
        return not self.holes or len({self.hole_of[p] for p in players}) == len(players)

    def subsets(self, size: int) -> Iterable[Subset]:
        """All that may share a block, in lexicographic order."""
        if not self.holes:
            return combinations(range(self.players), size)
        return sorted(s for holes in combinations(self.hole_sets, size) for s in product(*holes))

    def subset_count(self, size: int) -> int:
        if not self.holes:
            return comb(self.players, size)
        counts = [1] + [0] * size
        for hole, times in Counter(self.holes).items():
            counts = [
                sum(counts[n - j] * comb(times, j) * hole**j for j in range(n + 1))
                for n in range(size + 1)
            ]
        return counts[size]

    def options(self) -> Iterator[Subset]:
        """The possible blocks."""
        return (block for size in self.sizes for block in self.subsets(size))

    @property
    def absences(self) -> list[range]:
        """Who can be missing from a round. A round without anyone fills up a shorter schedule."""
        usual = self.hole_sets if self.is_frame else [range(0)]
        return usual if len(self.sizes) == 1 else [*usual, range(self.players)]

    # Renamings

    @property
    def renamings(self) -> int:
        """How many keep the rules: those that map holes to holes."""
        runs = Counter(self.holes) or {1: self.players}
        return prod(factorial(hole) ** times * factorial(times) for hole, times in runs.items())

    def is_kept_by(self, renaming: Sequence[int]) -> bool:
        return all(len({self.hole_of[renaming[p]] for p in hole}) == 1 for hole in self.hole_sets)

    def swaps(self) -> Iterator[Subset]:
        """Renamings that generate all: of neighbours within a hole, and of neighbouring holes."""
        holes = self.hole_sets or [range(self.players)]
        for number, hole in enumerate(holes, 1):
            ends = [(range(p, p + 1), range(p + 1, p + 2)) for p in hole[:-1]]
            ends += [(hole, other) for other in holes[number:] if len(other) == len(hole)][:1]
            for one, other in ends:
                swap = list(range(self.players))
                swap[one.start : one.stop], swap[other.start : other.stop] = other, one
                yield tuple(swap)

    def random_renaming(self, chance: Random) -> list[int]:
        """Each is equally likely."""
        holes = self.hole_sets or [range(self.players)]
        alike = {size: [h for h in holes if len(h) == size] for size in sorted(map(len, holes))}
        for images in alike.values():
            chance.shuffle(images)
        return [p for hole in holes for p in chance.sample(alike[len(hole)].pop(), len(hole))]


def from_zero(group: Iterable[Player]) -> Subset:
    return tuple(sorted([int(player) - 1 for player in group]))


def from_one(subset: Iterable[int]) -> Subset:
    return tuple([player + 1 for player in subset])
