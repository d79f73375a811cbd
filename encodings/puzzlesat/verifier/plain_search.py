"""All solutions of a small problem, by backtracking on its rules alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from math import comb, inf
from typing import TypeVar

from puzzlesat.problems.jugs import Jugs, Move
from puzzlesat.problems.rules import Rules, Subset, from_one
from puzzlesat.problems.solutions import BlockSystem, Design, LargeSet, Plan, Schedule, map_rounds
from puzzlesat.verifier.jugs import after, is_allowed, is_goal
from puzzlesat.verifier.tallies import Tallies

T = TypeVar("T")
_STEPS_A_RESULT = 100  # so that what is listed fits into memory, and can be tried on a formula


class OutOfEffort(Exception):
    pass


class Effort:
    def __init__(self, steps: float) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfEffort


def all_designs(rules: Rules, effort: Effort) -> Iterator[Design]:
    """Each is sorted at every level."""
    for design in _designs_from_zero(rules, effort):
        yield map_rounds(design, lambda groups: tuple(map(from_one, groups)))  # type: ignore[arg-type]


def _designs_from_zero(rules: Rules, effort: Effort) -> Iterator[Design]:
    v, t = rules.players, rules.strength
    effort.spend(_STEPS_A_RESULT * sum(comb(v, size) for size in (*rules.sizes, t)))
    blocks = list(rules.options())
    sets = Tallies(rules.subsets(t), rules.least, rules.most, rules.blocks or rules.copies + 1)

    def tally(groups: Iterable[Subset]) -> int:
        return sets.of(subset for group in groups for subset in combinations(group, t))

    if rules.form is BlockSystem:
        options = [(block, tally([block])) for block in blocks]
        yield from map(BlockSystem, _choices(options, sets, rules.blocks, rules.copies > 1, effort))
        return
    rounds = [
        split
        for absent in rules.absences
        if (present := {*range(v)} - {*absent})
        for split in _partitions([(b, b) for b in blocks if present.issuperset(b)], present, effort)
    ]
    count = rules.rounds if rules.least == 0 else None
    weeks = _choices([(r, tally(r)) for r in rounds], sets, count, rules.copies > 1, effort)
    used = ((week, [block for groups in week for block in groups]) for week in weeks)
    if rules.form is Schedule:
        yield from (Schedule(w) for w, bs in used if not rules.is_simple or len({*bs}) == len(bs))
    else:
        yield from map(LargeSet, _partitions(list(used), blocks, effort))


def _partitions(
    options: Sequence[tuple[T, Iterable[object]]], items: Iterable[object], effort: Effort
) -> Iterator[tuple[T, ...]]:
    once = Tallies(items, 1, 1, 2)
    return _choices([(option, once.of(own)) for option, own in options], once, None, False, effort)


def _choices(
    options: list[tuple[T, int]],
    tallies: Tallies,
    count: int | None,
    may_repeat: bool,
    effort: Effort,
    tally: int = 0,
    chosen: tuple[T, ...] = (),
) -> Iterator[tuple[T, ...]]:
    """The multisets of options, or of so many, that cover each item often enough and no more."""
    unmet = tallies.unmet(tally)
    if not unmet and count in (None, len(chosen)):
        effort.spend(_STEPS_A_RESULT)
        yield tuple(sorted(chosen))  # type: ignore[type-var]
    elif count != len(chosen):
        first = unmet & -unmet or -1
        holders = [pair for pair in options if pair[1] & first]
        others = [pair for pair in options if not pair[1] & first]
        for index, (option, own) in enumerate(holders):
            rest = [] if count == len(chosen) + 1 else holders[index + (not may_repeat) :] + others
            effort.spend(1 + len(rest))
            rest = [pair for pair in rest if tallies.fits(tally + own + pair[1])]
            yield from _choices(
                rest, tallies, count, may_repeat, effort, tally + own, (*chosen, option)
            )


def all_plans(jugs: Jugs, effort: Effort) -> Iterator[Plan]:
    return (path for path in _paths(jugs, effort) if is_goal(jugs, path.states[-1]))


def longest_path(jugs: Jugs) -> int:
    """The most moves that repeat no state and do not pass the goal."""
    return max(len(path.moves) for path in _paths(jugs, Effort(inf)))


def _paths(jugs: Jugs, effort: Effort) -> Iterator[Plan]:
    ends = permutations([*range(len(jugs.capacities)), None], 2)
    moves = [move for move in (Move(*pair) for pair in ends) if is_allowed(jugs, move)]
    paths = [Plan((jugs.start,), ())]
    while paths:
        yield (path := paths.pop())
        effort.spend(_STEPS_A_RESULT + len(moves) * (20 + len(path.moves)))
        if not is_goal(jugs, path.states[-1]) and len(path.moves) != jugs.max_steps:
            for move in moves:
                if (state := after(jugs, path.states[-1], move)) not in path.states:
                    paths.append(Plan((*path.states, state), (*path.moves, move)))
