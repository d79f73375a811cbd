"""A yes or no for designs on the players 1..v, fast enough for every line of an enumeration."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations

from puzzlesat.problems.rules import Rules, Subset, from_zero
from puzzlesat.problems.solutions import BlockSystem, Design, Round, groups_of, weeks_of
from puzzlesat.verifier.tallies import Tallies

_MOST_TALLIED_SETS = 5000  # beyond that, adding the integers takes longer than counting the sets
_MOST_REMEMBERED_BITS = 1 << 27


class _Broken(Exception):
    pass


def is_solution(rules: Rules, design: object) -> bool:
    if not isinstance(design, rules.form) or len(weeks := weeks_of(design)) != rules.weeks:
        return False
    if isinstance(design, BlockSystem):
        return union_if_solution(rules, [(block,) for block in design.blocks]) is not None
    if len(rules.sizes) == 1 and any(rules.rounds not in (None, len(week)) for week in weeks):
        return False
    return all(_covers(rules, week, len(week)) for week in weeks) and _repeats_none(rules, design)


def union_if_solution(rules: Rules, parts: Sequence[Round]) -> BlockSystem | None:
    """The blocks of these parts, in order. A part that many designs share is checked once."""
    blocks = list(chain.from_iterable(parts))
    if rules.blocks not in (None, len(blocks)) or not _covers(rules, parts, len(blocks)):
        return None
    design = BlockSystem(tuple(sorted(blocks)))
    return design if _repeats_none(rules, design) else None


def _repeats_none(rules: Rules, design: Design) -> bool:
    if rules.weeks == 1 and (rules.most == 1 or not rules.is_simple):
        return True
    groups = groups_of(design)
    return len(set(map(frozenset, groups))) == len(groups)


def _covers(rules: Rules, parts: Sequence[Round], capacity: int) -> bool:
    """The parts of a week are its rounds, or any bundles of its blocks."""
    try:
        if known := _known_parts(rules, 1 << capacity.bit_length()):
            tally = sum(map(known.__getitem__, parts))
            return known.tallies.fits(tally) and not known.tallies.unmet(tally)
        times = Counter(chain.from_iterable(_sets_in(rules, part) for part in parts))
    except _Broken:
        return False
    is_whole = len(times) == rules.subset_count(rules.decisive_strength)
    least, most = min(times.values()) if is_whole else 0, max(times.values(), default=0)
    return rules.least <= least and most <= (rules.most or most)


def _sets_in(rules: Rules, part: Round) -> list[Subset]:
    seated, everyone = set(chain.from_iterable(part)), range(1, rules.players + 1)
    if not all(map(everyone.__contains__, seated)):
        raise _Broken
    blocks = list(map(from_zero, part))
    if not all(len({*b}) == len(b) in rules.sizes and rules.allows(b) for b in blocks):
        raise _Broken
    if rules.form is not BlockSystem:
        absent = [player - 1 for player in everyone if player not in seated]
        if not 0 < len(seated) == sum(map(len, part)) or absent not in map(list, rules.absences):
            raise _Broken
    return [subset for block in blocks for subset in combinations(block, rules.decisive_strength)]


class _KnownParts(dict[Round, int]):
    """The tally of each sound part. The solutions of one search share most of theirs."""

    def __init__(self, rules: Rules, capacity: int) -> None:
        self._rules = rules
        sets = rules.subsets(rules.decisive_strength)
        self.tallies = Tallies(sets, rules.least, rules.most, capacity - 1)

    def __bool__(self) -> bool:
        return True

    def __missing__(self, part: Round) -> int:
        if len(self) * (self.tallies.bits + 4000) > _MOST_REMEMBERED_BITS:
            self.clear()
        tally = self[part] = self.tallies.of(_sets_in(self._rules, part))
        return tally


@lru_cache(maxsize=4)
def _known_parts(rules: Rules, capacity: int) -> _KnownParts | None:
    is_small = rules.subset_count(rules.decisive_strength) <= _MOST_TALLIED_SETS
    return _KnownParts(rules, capacity) if is_small else None
