"""The problem that our own output names, where its rules are more than that pairs meet once."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzlesat.errors import InputError
from puzzlesat.problems.events import Words
from puzzlesat.problems.solutions import Player
from puzzlesat.problems.specs import Problem, from_table

_FAMILIES = "(?:jugs|event|design|gdd|frame|covering|packing)"
_TITLE = re.compile(rf"(?m)^# ({_FAMILIES}:\d[\d,^-]*)((?: --[a-z-]+(?: [\w,]+)?)*)")
_INSTANCE = re.compile(rf'"instance": (\{{\s*"problem": "{_FAMILIES}:[^{{}}]*\}})')
_COUNTS = re.compile(r'(?m)(?:^# played|"played":) (\d{1,9}), (?:hosts|"hosts":) (\d{1,9})')
_APART = re.compile(r'(?m)^# apart: |"apart": (?=\[)')
_ROTATION = re.compile(r'(?m)\A# event:.* --rotate-hosts|"rotate_hosts": true')


class Stated(NamedTuple):
    """The first rounds were given, and the first groups of each later one start with a host."""

    played: int = 0
    hosts: int = 0
    resting: Sequence[tuple[int, str]] = ()  # with the index of the round
    rotate_hosts: bool = False
    apart: Sequence[Sequence[Player]] | None = ()  # None if the format had no place for them
    words: Words = Words()


def stated_problem(text: str) -> Problem | None:
    if title := _TITLE.search(text[:2000]):
        table: dict[str, object] = {"problem": title[1]}
        for flag, word in re.findall(r"--([a-z-]+)(?: ([\w,]+))?", title[2]):
            table[flag.replace("-", "_")] = int(word[:18]) if word.isdecimal() else word or True
        return from_table(table)
    with suppress(json.JSONDecodeError):
        if instance := _INSTANCE.search(text):
            return from_table(json.loads(instance[1]))
    return None


def stated_rules(text: str) -> Stated:
    if not (_TITLE.match(text) or _INSTANCE.search(text[:2000])):
        return Stated()
    counts, apart = _COUNTS.search(text), _APART.search(text)
    return Stated(
        played=int(counts[1]) if counts else 0,
        hosts=int(counts[2]) if counts else 0,
        rotate_hosts=bool(_ROTATION.search(text[:2000])),
        apart=recorded_apart(text[apart.end() :]) if apart else (),
    )


def recorded_apart(text: str) -> list[list[Player]]:
    """The lists of players with which the text begins."""
    with suppress(ValueError, RecursionError):
        lines = json.JSONDecoder().raw_decode(text)[0]
        if isinstance(lines, list) and all(
            isinstance(line, list) and all(type(player) in (int, str) for player in line)
            for line in lines
        ):
            return lines
    raise InputError("its record of who is kept apart is damaged")
