"""A first schedule without SAT: round after round, each by a short backtracking search."""

import random
from collections.abc import Iterable, Iterator, Sequence

from puzzlesat.problems.rules import Rules, from_zero
from puzzlesat.problems.solutions import Round, sorted_round

# A round is given up after so many starts, each with so many tries for a seat. Twenty times the
# tries add about one round in twenty-five, and take six times as long.
_STARTS = 4
_TRIES_A_SEAT = 5


def greedy_rounds(rules: Rules, played: Sequence[Round], most: int, seed: int) -> list[Round]:
    """Further rounds, as many as come easily. Sets of players are bit masks."""
    everyone, shuffler = (1 << rules.players) - 1, random.Random(seed)
    strangers = [everyone ^ 1 << player for player in range(rules.players)]
    _introduce((from_zero(group) for groups in played for group in groups), strangers)
    found: list[Round] = []
    while len(found) < most:
        searches = (_round(strangers, rules.size, shuffler) for _ in range(_STARTS))
        if not (groups := next(filter(None, searches), None)):
            break
        _introduce(groups, strangers)
        found.append(sorted_round([player + 1 for player in group] for group in groups))
    return found


def _introduce(groups: Iterable[Sequence[int]], strangers: list[int]) -> None:
    for group in groups:
        others = ~_mask(group)
        for player in group:
            strangers[player] &= others


def _round(strangers: list[int], size: int, shuffler: random.Random) -> list[list[int]] | None:
    """The player with the fewest possible partners is seated first."""
    players = len(strangers)
    tries = iter(range(_TRIES_A_SEAT * players))

    def completions(group: list[int], candidates: int) -> Iterator[list[int]]:
        if len(group) == size:
            yield group
            return
        start = shuffler.randrange(players)
        while candidates.bit_count() >= size - len(group) and next(tries, None) is not None:
            partner = _lowest(candidates >> start << start or candidates)
            candidates ^= 1 << partner
            yield from completions([*group, partner], candidates & strangers[partner])

    def choices(free: int) -> Iterator[list[int]]:
        waiting = (player for player in range(players) if free >> player & 1)
        first = min(waiting, key=lambda player: (strangers[player] & free).bit_count())
        return completions([first], strangers[first] & free)

    free, groups = (1 << players) - 1, []
    stack = [choices(free)]
    while stack:
        if group := next(stack[-1], None):
            groups.append(group)
            if not (free := free ^ _mask(group)):
                return groups
            stack.append(choices(free))
        else:
            stack.pop()
            free |= _mask(groups.pop()) if groups else 0
    return None


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _mask(players: Sequence[int]) -> int:
    return sum(1 << player for player in players)
