"""Rounds of groups for any headcount, in which pairs may have to meet again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlesat.arguments import flag, one_of, whole
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.problems.solutions import Player, Week

MOST_PLAYERS = 1000
_MOST_ROUNDS = 1000
_MOST_CELLS = 20_000_000  # rounds times players squared, which the search's tables grow with


def most_rounds(players: int) -> int:
    return min(_MOST_ROUNDS, _MOST_CELLS // players**2)


@dataclass(frozen=True)
class Event:
    """An event as it was asked for. A roster may supply the number of players later."""

    players: int | None = None
    size: int | None = None
    sizes: tuple[int, ...] | None = None
    rounds: int | None = None
    aim: str = "even"
    rotate_hosts: bool = False

    def __post_init__(self) -> None:
        plain: dict[str, Any] = {"aim": one_of("aim", str(self.aim).strip(), ("even", "mix"))}
        for key, least in (("players", 2), ("size", 2), ("rounds", 1)):
            if (value := getattr(self, key)) is not None:
                what = "the number of players" if key == "players" else flag(key)
                plain[key] = whole(what, value, least)
        if self.sizes is not None:
            plain["sizes"] = _sizes(self.sizes)
        for key, value in plain.items():
            object.__setattr__(self, key, value)
        if not isinstance(self.rotate_hosts, bool):
            raise InputError(f"--rotate-hosts is true or false, not {self.rotate_hosts!r:.60}")
        if self.size and self.sizes:
            raise InputError("give either --size or --sizes, not both")
        if self.players:
            self._check_against(self.players)

    def __str__(self) -> str:
        return f"event:{self.players}" if self.players else "event"

    @property
    def group_sizes(self) -> tuple[int, ...]:
        """Empty while the size or the number of players is unknown."""
        if self.sizes or not (self.size and self.players):
            return self.sizes or ()
        groups = -(-self.players // self.size)
        small, larger = divmod(self.players, groups)
        return (small + 1,) * larger + (small,) * (groups - larger)

    def _check_against(self, players: int) -> None:
        if players > MOST_PLAYERS:
            raise TooLargeError(f"{self} has more than the limit of {MOST_PLAYERS:,} players")
        if (self.rounds or 0) > (most := most_rounds(players)):
            raise TooLargeError(f"the limit for {players} players is {most:,} rounds")
        if (seats := sum(self.sizes or ())) > players:
            raise InputError(
                f"--sizes has {seats} seats, but there are only {players} players; "
                f"--size {max(self.sizes or ())} makes groups that fit"
            )


def _sizes(value: object) -> tuple[int, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        sizes = tuple(whole("each of --sizes", size) for size in value)
    elif re.fullmatch(r"[0-9]{1,9}([\s,;+]+[0-9]{1,9})*", str(value).strip("()[], ")):
        sizes = tuple(map(int, re.findall("[0-9]+", str(value))))
    else:
        raise InputError(f"--sizes must be whole numbers such as 4,4,3, not {value!r:.60}")
    if min(sizes, default=0) < 1 or max(sizes) < 2:
        raise InputError("--sizes needs a player in every group, and two or more in some group")
    return sizes


class Apart(NamedTuple):
    """Players of whom no two may share a group, and the line that says so."""

    line: int
    players: tuple[Player, ...]


class Words(NamedTuple):
    """Those of a handout."""

    title: str = "Schedule"
    round_word: str = "Round"
    group_word: str = "Group"


@dataclass(frozen=True)
class EventRules:
    """An event with its people. The given rounds come first, and no other rule binds them.

    Host k is in group k. Under `event.sizes` that group has the k-th size; under `event.size`
    any group may be a larger one. Each round that a player misses is a bye, and later byes go to
    the guests who have had the fewest. Under `event.rotate_hosts` the first of every group hosts
    it, in the given rounds too, and later turns go to those who have had the fewest.
    """

    event: Event
    roster: tuple[Player, ...]
    apart: tuple[Apart, ...] = ()
    hosts: tuple[Player, ...] = ()
    given: Week = ()
    # From the file of the given rounds: its words, and remarks on the rules that were taken over.
    words: Words = field(default=Words(), compare=False)
    kept: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.hosts and self.event.rotate_hosts:
            raise InputError("give either --hosts or --rotate-hosts, not both")


@dataclass(frozen=True)
class Figures:
    """Meetings with players who have left count, but only the roster's pairs can be `unmet`."""

    most_meetings: int
    repeats: int
    unmet: int
