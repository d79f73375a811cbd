"""Cases that settle how a group moves the rounds, and whom each round leaves out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.schedules.breaking import precedences
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.problems.rules import Rules
from puzzlesat.symmetry.action import Action
from puzzlesat.symmetry.round_actions import round_actions

_MOST_STEPS = 100_000


@dataclass(frozen=True)
class Case:
    calendar: Calendar
    absent: list[range]  # for each round
    order: list[tuple[int, int]]  # rounds that leave out the same players, the earlier one first


def round_cases(rules: Rules, action: Action | None) -> Iterator[Case]:
    """Each schedule fits one of them, in one order of its rounds."""
    has_cases = rules.weeks == 1
    for each in round_actions(action, rules.rounds or 0) if action and has_cases else [action]:
        calendar = Calendar(rules, each)
        if action and not calendar.generators:
            way_out = "name that, as in (1 2 3)(r1 r2 r3)" if has_cases else "it must fix no week"
            raise InputError(
                f"--format dlx needs to know how the group moves the rounds; {way_out}"
            )
        pairs = list(precedences(calendar))
        for chosen in _absences(calendar, pairs):
            absent = [rules.absences[chosen[r]] for r in range(calendar.rounds)]
            yield Case(calendar, absent, [(r, s) for r, s in pairs if chosen[r] == chosen[s]])


def _absences(calendar: Calendar, pairs: list[tuple[int, int]]) -> Iterator[dict[int, int]]:
    """For each round an index into the rules' absences. Rounds are sorted by that first."""
    rules, orbits = calendar.rules, calendar.round_orbits.orbits
    quotas = [calendar.rounds] * len(rules.absences)
    if rules.is_frame and len(rules.sizes) == 1:
        quotas = [hole // (rules.size - 1) for hole in rules.holes]
        if not calendar.generators:
            yield dict(enumerate(Counter(dict(enumerate(quotas))).elements()))
            return
    choices = [list(_of_orbit(calendar, orbit)) for orbit in orbits]
    stack: list[tuple[int, dict[int, int]]] = [(0, {})]
    for _ in range(_MOST_STEPS):
        if not stack:
            return
        done, chosen = stack.pop()
        if any(times > quotas[index] for index, times in Counter(chosen.values()).items()):
            continue
        if any(chosen[r] > chosen[s] for r, s in pairs if r in chosen and s in chosen):
            continue
        if done == len(orbits):
            yield chosen
        else:
            stack += [(done + 1, chosen | more) for more in reversed(choices[done])]
    raise TooLargeError("--format dlx would need too many cases of whom the rounds leave out")


def _of_orbit(calendar: Calendar, orbit: list[int]) -> Iterator[dict[int, int]]:
    rounds, absences = calendar.round_orbits, list(map(set, calendar.rules.absences))
    for players in absences:
        is_kept = all(g[p] in players for g in rounds.stabiliser[orbit[0]] for p in players)
        images = [{p for p, q in enumerate(rounds.to_base[r]) if q in players} for r in orbit]
        is_repeated = len(players) == calendar.players and len(orbit) > 1  # as an empty round
        if is_kept and not is_repeated and all(image in absences for image in images):
            yield dict(zip(orbit, map(absences.index, images), strict=True))
