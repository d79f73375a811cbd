"""How a report names the parts of a design."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzlesat.problems.solutions import Group, Player

_MOST_LISTED = 20


@dataclass(frozen=True)
class Places:
    """A file's own labels for its weeks, and for each week's rounds. Others are counted from 1."""

    weeks: Sequence[str] = ()
    rounds: Sequence[Sequence[str]] = ()

    def week(self, week: int) -> str:
        return (self.weeks[week] if self.weeks else "") or f"week {week + 1}"

    def round(self, week: int, round: int) -> str:
        return (self.rounds[week][round] if self.rounds else "") or f"round {round + 1}"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(things: Iterable[object]) -> str:
    """Such as "1, 2 and 3". A long list ends with the number left out."""
    words = list(map(str, things))
    if len(words) > _MOST_LISTED + 1:
        words[_MOST_LISTED:] = [f"{len(words) - _MOST_LISTED:,} more"]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


def braced(group: Group) -> str:
    """A large one is cut short, since each of its pairs may have a message that names it."""
    shown = group if len(group) <= 2 * _MOST_LISTED else (*group[:_MOST_LISTED], "...")
    return "{" + ", ".join(map(str, shown)) + "}"


def suggestion(stranger: Player, absent: Sequence[Player]) -> str:
    """The name that was meant: one like it, of a player who is missing just where it stands."""
    from difflib import get_close_matches

    names = {str(player).casefold(): player for player in absent if isinstance(player, str)}
    alike = get_close_matches(str(stranger).casefold(), names, n=1)
    return f"; did you mean {names[alike[0]]}?" if alike else ""
