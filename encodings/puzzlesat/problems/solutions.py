"""Solutions, and things that claim to be solutions. Only the verifier knows which."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from puzzlesat.problems.jugs import Move, State

Player = int | str
Group = tuple[Player, ...]
Round = tuple[Group, ...]
Week = tuple[Round, ...]


class Pictured:
    """A value that Jupyter shows as a picture."""

    __slots__ = ()
    painter: ClassVar[Callable[[object], str | None]]  # the package sets it, from a higher layer

    def _repr_svg_(self) -> str | None:
        return Pictured.painter(self)


@dataclass(frozen=True, slots=True)
class Plan(Pictured):
    """The states of some jugs from the start on, and the moves between them."""

    states: tuple[State, ...]
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Schedule(Pictured):
    """Rounds of groups of players."""

    rounds: Week


@dataclass(frozen=True, slots=True)
class BlockSystem(Pictured):
    """Groups of players without rounds."""

    blocks: tuple[Group, ...]


@dataclass(frozen=True, slots=True)
class LargeSet(Pictured):
    """Weeks of rounds of groups of players."""

    weeks: tuple[Week, ...]


@dataclass(frozen=True, slots=True)
class Assignment:
    """A literal for each projection variable of a DIMACS formula."""

    literals: tuple[int, ...]


Design = Schedule | BlockSystem | LargeSet
Solution = Plan | Design | Assignment


def weeks_of(design: Design) -> tuple[Week, ...]:
    """Any design in the shape of a large set. A block system is one week of one round."""
    if isinstance(design, Schedule):
        return (design.rounds,)
    return ((design.blocks,),) if isinstance(design, BlockSystem) else design.weeks


def groups_of(design: Design) -> list[Group]:
    return [group for week in weeks_of(design) for groups in week for group in groups]


def players_of(design: Design) -> list[Player]:
    """The players, in order of first appearance."""
    return list(dict.fromkeys(player for group in groups_of(design) for player in group))


def in_order(players: Iterable[Player]) -> list[Player]:
    """Numbers before names."""
    return sorted(players, key=lambda player: (isinstance(player, str), player))


def map_rounds(
    design: Design,
    change: Callable[[Round], Round],
    arrange: Callable[[Iterable[Round]], Iterable[Round]] = tuple,
) -> Design:
    """The design with each round changed, and the rounds of each week arranged."""
    if isinstance(design, Schedule):
        return Schedule(tuple(arrange(map(change, design.rounds))))
    if isinstance(design, BlockSystem):
        return BlockSystem(change(design.blocks))
    return LargeSet(tuple(tuple(arrange(map(change, week))) for week in design.weeks))


def renamed(design: Design, name: Callable[[Player], Player]) -> Design:
    """The design with other names, and everything in the same place."""
    return map_rounds(design, lambda groups: tuple(tuple(map(name, group)) for group in groups))


def sorted_round(groups: Iterable[Iterable[Player]]) -> Round:
    return tuple(sorted([tuple(sorted(group)) for group in groups]))


def normalised(design: Design, sort_round: Callable[[Round], Round] = sorted_round) -> Design:
    """The design sorted at every level, so that equal solutions compare equal."""
    design = map_rounds(design, sort_round, sorted)
    return LargeSet(tuple(sorted(design.weeks))) if isinstance(design, LargeSet) else design
