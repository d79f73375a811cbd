"""What a handout says, in either format."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from puzzlesat.families.events.wording import setting
from puzzlesat.formats.handouts import ABSENT, SITS_OUT, apart_record, stamp
from puzzlesat.problems.events import EventRules
from puzzlesat.problems.solutions import Player, Week
from puzzlesat.problems.specs import command_words
from puzzlesat.results import Answer
from puzzlesat.verifier.events import meeting_counts

FOR_THE_ORGANISER = "For the organiser"
_APART = "This file records, out of sight, who is kept apart. A print or a PDF of it does not."
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})


@dataclass(frozen=True)
class Content:
    answer: Answer
    rules: EventRules
    rounds: Week
    title: str
    round_word: str
    group_word: str
    prints_meetings: bool

    @property
    def summary(self) -> list[str]:
        """For the organiser. A mark after each right-to-left name keeps it before the next."""
        quality = self.answer.message
        if names := [str(player) for player in self.players if _is_right_to_left(player)]:
            any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
            quality = re.sub(any_name, "\u200e\\g<0>\u200e", quality)
        lines = [f"{setting(self.rules, self.rounds)}.", f"{quality[0].upper()}{quality[1:]}."]
        return lines + [_APART] * bool(self.rules.apart)

    @property
    def apart(self) -> str:
        return apart_record([line.players for line in self.rules.apart])

    @property
    def stamp(self) -> str:
        return stamp(
            command_words(self.answer.problem), len(self.rules.given), len(self.rules.hosts)
        )

    @cached_property
    def players(self) -> list[Player]:
        """By name, with those who have left."""
        everyone = dict.fromkeys(chain(self.rules.roster, *chain.from_iterable(self.rounds)))
        return sorted(everyone, key=_alphabetical)

    def round_name(self, r: int) -> str:
        return f"{self.round_word} {r + 1}"

    def place(self, player: Player, r: int) -> int | str:
        """The number of the player's group, or why there is none."""
        is_expected = r >= len(self.rules.given) and player in self._roster
        return self._group_of[r].get(player, SITS_OUT if is_expected else ABSENT)

    def host(self, r: int, number: int) -> Player | None:
        """Of the group with that number. Fixed hosts are not known of the given rounds."""
        is_fixed = r >= len(self.rules.given) and number <= len(self.rules.hosts)
        return self.rounds[r][number - 1][0] if is_fixed or self.hosts_rotate else None

    @property
    def hosts_rotate(self) -> bool:
        return self.rules.event.rotate_hosts

    def sitting_out(self, r: int) -> list[Player]:
        return [player for player in self.rules.roster if self.place(player, r) == SITS_OUT]

    def times(self, a: Player, b: Player) -> int:
        return self._meetings.get((a, b)) or self._meetings.get((b, a), 0)

    @cached_property
    def _roster(self) -> set[Player]:
        return set(self.rules.roster)

    @cached_property
    def _meetings(self) -> Counter[tuple[Player, Player]]:
        return meeting_counts(self.rounds, self.players)

    @cached_property
    def _group_of(self) -> list[dict[Player, int]]:
        return [{p: g for g, group in enumerate(r, 1) for p in group} for r in self.rounds]


def _alphabetical(player: Player) -> list[str]:
    """Whatever the case and the accents, and with "Team 9" before "Team 10"."""
    letters = unicodedata.normalize("NFKD", str(player).casefold()).translate(_PLAIN)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", plain)]


def _is_right_to_left(player: Player) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in str(player))
