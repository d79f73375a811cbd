"""Clauses that keep given blocks, rounds or weeks in a schedule."""

from functools import partial

from puzzlesat.families.schedules.meetings import Meetings
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import BlockSystem, Design, weeks_of


def require(meet: Meetings, given: Design, rounds_are_alike: bool) -> int:
    """Return how many leading rounds this fills.

    Given rounds go first where any round is as good as another. Under a group, or in a large
    set, rounds have roles, and the solver chooses the places.
    """
    calendar, formula = meet.calendar, meet.formula
    if isinstance(given, BlockSystem):
        for number, block in enumerate(given.blocks, 1):
            with formula.part(f"given block {number}"):
                times = given.blocks[:number].count(block)
                meet.in_some_round([from_zero(block)], range(calendar.rounds), times=times)
        return 0
    weeks = [[list(map(from_zero, groups)) for groups in week] for week in weeks_of(given)]
    if rounds_are_alike and not calendar.is_large_set:
        for r, groups in enumerate(weeks[0]):
            with formula.part(f"given round {r + 1}"):
                formula.extend([literal] for group in groups for literal in meet.together(group, r))
        return len(weeks[0])
    choices = []
    for number, rounds in enumerate(weeks, 1):
        choices.append(formula.auxiliaries(calendar.weeks, partial(_is_week, number)))
        for r, groups in enumerate(rounds, 1):
            part = f"given round {r}" if len(weeks) == 1 else f"given week {number}"
            with formula.part(part):
                formula.add(choices[-1])
                for week, chosen in enumerate(choices[-1]):
                    times = 1 if calendar.is_large_set else rounds[:r].count(groups)
                    meet.in_some_round(groups, calendar.rounds_of(week), chosen, times=times)
    for candidates in zip(*choices, strict=True):  # two given weeks are not the same week
        formula.extend([-a, -b] for i, a in enumerate(candidates) for b in candidates[:i])
    return 0


def _is_week(given: int, week: int) -> str:
    return f"given week {given} is week {week + 1}"
