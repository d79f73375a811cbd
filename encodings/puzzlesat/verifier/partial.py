"""The rules for a part of a design, on the players 1..v, that a search is to complete."""

from collections import Counter
from collections.abc import Callable
from itertools import chain, combinations
from math import comb

from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.rules import Rules, from_zero
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Group,
    LargeSet,
    Player,
    groups_of,
    weeks_of,
)
from puzzlesat.verifier.coverage import times
from puzzlesat.verifier.places import listed

Namer = Callable[[Player], Player]
_MOST_SETS_OF_A_GROUP = 2_000_000  # the pairs of the largest group that can be asked for


def misfit(problem: DesignProblem, given: Design, name: Namer) -> str | None:
    """Why it is not even of the right shape."""
    rules = problem.rules

    def members(group: Group) -> str:
        return ", ".join(str(name(player)) for player in group)

    if isinstance(given, LargeSet) and rules.form is not LargeSet:
        return f"--given holds several weeks of rounds, but {problem} has one"
    for group in groups_of(given):
        if not len(set(group)) == len(group) in rules.sizes:
            needed = f"{problem} needs {' or '.join(map(str, rules.sizes))} different players"
            return f"--given has the group {members(group)}, but {needed}"
    if isinstance(given, BlockSystem):
        [(block, count)] = Counter(given.blocks).most_common(1)
        is_repeated = count > 1 and rules.copies == 1
        return f"--given lists the group {members(block)} more than once" if is_repeated else None
    for week in weeks_of(given):
        if len(week) > (rules.rounds or len(week)):
            return f"--given has {len(week)} rounds, but {problem} has {rules.rounds}"
        for number, groups in enumerate(week, 1):
            seats = Counter(chain.from_iterable(groups))
            for player in min((_misseated(rules, seats, out) for out in rules.absences), key=len):
                fault = f"{seats[player]} times, not once" if seats[player] != 1 else "in its hole"
                return f"round {number} of --given seats {name(player)} {fault}"
    return None


def _misseated(rules: Rules, seats: Counter[Player], absent: range) -> list[int]:
    return [p + 1 for p in range(rules.players) if seats[p + 1] != (p not in absent)]


def conflict(rules: Rules, given: Design, name: Namer) -> str | None:
    """Why it can be part of no solution, where that is plain to see. Its groups are sorted."""
    blocks = groups_of(given)
    for block in blocks:
        if not rules.allows(from_zero(block)):
            return f"{listed(map(name, block))} are given as a block, but two of them share a hole"
    if rules.blocks is not None and len(blocks) > rules.blocks:
        return f"{len(blocks)} blocks are given, which is more than {rules.blocks}"
    may_span_weeks = isinstance(given, BlockSystem) and rules.form is LargeSet
    if may_span_weeks or not rules.most or comb(rules.size, rules.strength) > _MOST_SETS_OF_A_GROUP:
        return None
    for week in weeks_of(given):
        met: Counter[Group] = Counter()
        for group in chain.from_iterable(week):
            for players in combinations(group, rules.strength):
                met[players] += 1
                if met[players] > rules.most:
                    who = listed(map(name, players))
                    return f"{who} already meet {times(met[players])} in what is given"
    return None
