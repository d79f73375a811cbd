"""Designs on the players 1..v. Each is a name for a value of `Rules`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from math import comb
from typing import ClassVar, Self

from puzzlesat.arguments import whole
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.problems import conditions
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import BlockSystem, LargeSet, Schedule

_MOST_STRENGTH = 100  # the counting arguments have numbers of about 20 t digits
MOST_HOLES = 100_000


@dataclass(frozen=True)
class Golfers:
    """Rounds that each split the players into equal groups, so that no pair meets twice.

    Without `rounds`, the problem is to find as many as possible.
    """

    groups: int
    size: int
    rounds: int | None = None

    unit: ClassVar[str] = "round"

    def __post_init__(self) -> None:
        _make_whole(self, "groups", "size")
        if self.rounds is not None:
            _make_whole(self, "rounds")
        if self.groups < 1 or self.size < 2 or (self.rounds is not None and self.rounds < 1):
            raise InputError(f"{self} needs at least 1 group, 2 players a group and 1 round")

    def __str__(self) -> str:
        rounds = "" if self.rounds is None else f"-{self.rounds}"
        return f"golfers:{self.groups}-{self.size}{rounds}"

    @property
    def players(self) -> int:
        return self.groups * self.size

    @property
    def rules(self) -> Rules:
        return Rules(Schedule, self.players, (self.size,), self.rounds, least=0)

    @property
    def round_bound(self) -> int:
        """The most rounds that counting allows."""
        return 1 if self.groups < self.size else (self.players - 1) // (self.size - 1)

    @property
    def counts(self) -> range:
        """From the easiest to the best that counting allows."""
        return range(1, self.round_bound + 1)

    def with_count(self, rounds: int) -> Self:
        return replace(self, rounds=rounds)

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        if self.rounds is None or self.rounds <= self.round_bound:
            rules = self.rules
            return conditions.obstruction(replace(rules, least=1)) if rules.is_exact else None
        if self.groups < self.size:
            return (
                f"a group of {self.size} in a second round needs players from {self.size} "
                f"different groups of the first, which has only {self.groups}"
            )
        return (
            f"in {self.rounds} rounds a player meets {self.rounds * (self.size - 1)} others, "
            f"but there are only {self.players - 1}"
        )


@dataclass(frozen=True)
class Steiner:
    """S(t, k, v): blocks of `size` players, so that any `strength` players share exactly one."""

    players: int
    size: int = 3
    strength: int = 2

    def __post_init__(self) -> None:
        _make_whole(self, "players", "size", "strength")
        if self._is_of_triples and self.players < 3:
            raise InputError(f"{self} needs at least 3 players")
        if not 2 <= self.strength <= self.size <= self.players:
            raise InputError(f"{self} needs 2 <= t <= k <= v in steiner:t-k-v, as in steiner:3-4-8")
        _check_strength(self, self.strength)

    def __str__(self) -> str:
        if self._is_of_triples:
            return f"steiner:{self.players}"
        return f"steiner:{self.strength}-{self.size}-{self.players}"

    @property
    def rules(self) -> Rules:
        return Rules(BlockSystem, self.players, (self.size,), strength=self.strength)

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        reason, hint = conditions.obstruction(self.rules), "the number of players must be 1 or 3"
        return f"{reason} ({hint} mod 6)" if reason and self._is_of_triples else reason

    @property
    def _is_of_triples(self) -> bool:
        return (self.strength, self.size) == (2, 3)


@dataclass(frozen=True)
class _ResolvedTriples:
    players: int
    size: ClassVar[int] = 3

    def __post_init__(self) -> None:
        _make_whole(self, "players")
        if self.players < 3:
            raise InputError(f"{self} needs at least 3 players")

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()}:{self.players}"

    @property
    def groups(self) -> int:
        return self.players // 3

    @property
    def rounds(self) -> int:
        """The rounds of one week."""
        return (self.players - 1) // 2

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        v, hint = self.players, "(the number of players must be 3 mod 6)"
        if v % 3:
            return f"a round splits the players into threes, but {v} is not divisible by 3 {hint}"
        if v % 2 == 0:
            return f"a player meets the others two at a time, but {v - 1} is odd {hint}"
        return None


@dataclass(frozen=True)
class Kirkman(_ResolvedTriples):
    """Rounds of triples in which every pair meets exactly once."""

    @property
    def rules(self) -> Rules:
        return Rules(Schedule, self.players, (self.size,), self.rounds)


@dataclass(frozen=True)
class Sylvester(_ResolvedTriples):
    """Kirkman weeks that together use every triple exactly once."""

    @property
    def weeks(self) -> int:
        return self.players - 2

    @property
    def rules(self) -> Rules:
        return Rules(LargeSet, self.players, (self.size,), self.rounds, weeks=self.weeks)


@dataclass(frozen=True)
class BlockDesign:
    """A t-(v, k, λ) design: any `strength` players share exactly `index` blocks."""

    players: int
    sizes: tuple[int, ...]  # one number will do
    index: int = 1
    strength: int = 2
    resolvable: bool = False
    simple: bool = False

    def __post_init__(self) -> None:
        _make_whole(self, "players", "index", "strength")
        _make_sizes(self)
        if not (1 <= self.strength <= self.sizes[0] and self.sizes[-1] <= self.players):
            raise InputError(f"{self} needs 1 <= t <= k <= v, as in design:2-7-3-2")
        if self.index < 1:
            raise InputError(f"{self} needs an index of at least 1")
        _check_strength(self, self.strength)

    def __str__(self) -> str:
        return f"design:{self.strength}-{self.players}-{_listed(self.sizes)}-{self.index}"

    @property
    def rules(self) -> Rules:
        t, v, index = self.strength, self.players, self.index
        rules = Rules(BlockSystem, v, self.sizes, 0, t, index, index, is_simple=self.simple)
        degree = index * comb(v - 1, t - 1) // comb(self.sizes[0] - 1, t - 1)
        return replace(rules, form=Schedule, rounds=degree) if self.resolvable else rules

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        return conditions.obstruction(self.rules)


@dataclass(frozen=True)
class _WithHoles:
    sizes: tuple[int, ...]  # one number will do
    holes: tuple[int, ...]  # the size of each
    word: ClassVar[str]

    def __post_init__(self) -> None:
        if not isinstance(self.holes, Iterable):
            raise InputError(f"holes must list the size of each hole, not {self.holes!r}")
        object.__setattr__(self, "holes", tuple(whole("a hole", g, 1) for g in self.holes))
        _make_sizes(self)
        if len(self.holes) < 2 or self.sizes[-1] > self.players:
            raise InputError(f"{self} needs two holes or more, and blocks that fit into them")

    def __str__(self) -> str:
        runs = (f"{size}^{len(list(run))}" for size, run in groupby(self.holes))
        return f"{self.word}:{_listed(self.sizes)}-{_listed(runs)}"

    @property
    def players(self) -> int:
        return sum(self.holes)

    @property
    def rules(self) -> Rules:
        return Rules(BlockSystem, self.players, self.sizes, holes=self.holes)

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        return conditions.obstruction(self.rules)

    def _in_rounds(self, partners: int) -> Rules:
        rounds = max(1, partners // (self.sizes[0] - 1))
        return Rules(Schedule, self.players, self.sizes, rounds, holes=self.holes)


@dataclass(frozen=True)
class GroupDivisible(_WithHoles):
    """A GDD: two players share one block, or none if they are in one hole."""

    resolvable: bool = False
    word: ClassVar[str] = "gdd"

    @property
    def rules(self) -> Rules:
        return self._in_rounds(self.players - max(self.holes)) if self.resolvable else super().rules


@dataclass(frozen=True)
class Frame(_WithHoles):
    """A GDD in rounds, each of which seats all players but those of one hole."""

    word: ClassVar[str] = "frame"

    @property
    def rules(self) -> Rules:
        return replace(self._in_rounds(self.players), is_frame=True)


@dataclass(frozen=True)
class _Extremal:
    players: int
    size: int
    strength: int = 2
    blocks: int | None = None

    unit: ClassVar[str] = "block"

    def __post_init__(self) -> None:
        _make_whole(self, "players", "size", "strength")
        if self.blocks is not None:
            object.__setattr__(self, "blocks", whole("--blocks", self.blocks, 1))
        if not 1 <= self.strength <= self.size <= self.players:
            word = type(self).__name__.lower()
            raise InputError(f"{self} needs v >= k >= t >= 1 in {word}:v-k-t, as in {word}:10-3-2")
        _check_strength(self, self.strength)

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()}:{self.players}-{self.size}-{self.strength}"

    @property
    def counts(self) -> range:
        """From the easiest to the best that counting allows."""
        raise NotImplementedError

    def with_count(self, blocks: int) -> Self:
        return replace(self, blocks=blocks)

    def obstruction(self) -> str | None:
        """The arithmetic reason why there is no solution, if there is one."""
        if self.blocks is None or self.blocks in self.counts:
            return None
        fewest, most = sorted([self.counts[0], self.counts[-1]])
        limit = f"at least {fewest:,}" if self.blocks < fewest else f"at most {most:,}"
        return f"counting allows {limit} different blocks, and not {self.blocks:,}"

    def _rules(self, least: int, most: int | None) -> Rules:
        sizes = self.players, (self.size,), 0, self.strength
        return Rules(BlockSystem, *sizes, least, most, blocks=self.blocks, is_simple=True)


@dataclass(frozen=True)
class Covering(_Extremal):
    """Any `strength` players share a block. Without `blocks`, the problem is to need few."""

    @property
    def rules(self) -> Rules:
        return self._rules(1, None)

    @property
    def counts(self) -> range:
        v, k = self.players, self.size
        fewest = conditions.fewest_blocks(v, k, self.strength)
        # Past the cut there are more blocks than any number that can be asked for.
        return range(max(fewest, comb(v, min(k, v - k, 64))), fewest - 1, -1)


@dataclass(frozen=True)
class Packing(_Extremal):
    """No `strength` players share two blocks. Without `blocks`, the problem is to fit in many."""

    @property
    def rules(self) -> Rules:
        return self._rules(0, 1)

    @property
    def counts(self) -> range:
        return range(1, conditions.most_blocks(self.players, self.size, self.strength) + 1)


Extremal = Golfers | Covering | Packing  # these may leave their count of rounds or blocks open
DesignProblem = Extremal | Kirkman | Steiner | Sylvester | BlockDesign | GroupDivisible | Frame


def _make_whole(problem: object, *fields: str) -> None:
    for field in fields:
        object.__setattr__(problem, field, whole(field, getattr(problem, field)))


def _make_sizes(problem: BlockDesign | _WithHoles) -> None:
    listed = problem.sizes if isinstance(problem.sizes, Iterable) else [problem.sizes]
    sizes = sorted({whole("the size of a block", size, 2) for size in listed})
    if not sizes:
        raise InputError("a design needs the size of its blocks")
    object.__setattr__(problem, "sizes", tuple(sizes))
    for switch in {"resolvable", "simple"} & vars(problem).keys():
        if not isinstance(value := getattr(problem, switch), bool):
            raise InputError(f"{switch} must be true or false, not {value!r:.60}")


def _check_strength(problem: object, strength: int) -> None:
    if strength > _MOST_STRENGTH:
        raise TooLargeError(f"{problem} has a t above the limit of {_MOST_STRENGTH}")


def _listed(parts: Iterable[object]) -> str:
    return ",".join(map(str, parts))
