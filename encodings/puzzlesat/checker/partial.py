"""Partial designs under a group. Each week and round stands for its orbit, and has a stabiliser.

Where rounds may leave players out, those are one more block of the round, together with 0.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import factorial, perm, prod

from puzzlesat.checker.folder import digest, require
from puzzlesat.checker.groups import Block, Group, Permutation, generated, image, then
from puzzlesat.checker.question import Design, Question, Round, blocks_of, renamed
from puzzlesat.errors import TooLargeError
from puzzlesat.problems.rules import from_one

# A round lists the least block of each orbit of its stabiliser.
Week = tuple[int, tuple[tuple[int, Round], ...]]
Partial = tuple[Week, ...]
_MOST_PLAYERS, _MOST_OPTIONS = 2000, 3_000_000


class Space:
    """The partial designs of a question."""

    def __init__(self, question: Question) -> None:
        rules = self.rules = question.rules
        self.question, self.rounds = question, rules.rounds or 1
        slots, is_small = self.rounds * rules.weeks, rules.players <= _MOST_PLAYERS
        if not (is_small and slots * sum(map(rules.subset_count, rules.sizes)) <= _MOST_OPTIONS):
            raise TooLargeError("the design has too many players or possible blocks to check")
        self.identity = tuple(range(rules.players + 1))
        self.group = Group(question.generators, rules.players, bool(rules.rounds))
        self.blocks = sorted(map(from_one, rules.options()))
        absences = rules.absences if rules.rounds and not rules.has_equal_rounds else []
        self.absences = sorted((0, *from_one(absent)) for absent in absences)
        self.named = self._named_stabilisers() if question.on_rounds else None

    def roots(self) -> list[Partial]:
        """Their values add up to the count. They hold what is given, as far as it has a place."""
        group, given = self.group, self.question.given
        if not self.rules.rounds:
            blocks = self._representatives(0, [(block,) for block in blocks_of(given)])
            return [((0, ((0, tuple(block for (block,) in blocks)),)),)]
        if not self.question.gives_rounds:
            return [()]
        weeks = given[:1] if len(group.elements) > 1 else given  # others may be in its orbit
        stabilisers = group.within(0) if self.rules.weeks > 1 else [0]
        return [tuple(self._given_week(k, week) for week in weeks) for k in stabilisers]

    def openings(self, partial: Partial) -> tuple[list[Partial], int] | None:
        """The ways to add the next empty round or week, and how many of those are missing."""
        group = self.group
        for w, (k, rounds) in enumerate(partial):
            if missing := self.rounds - sum(len(group.cosets(k, h)) for h, _ in rounds):
                fitting = (h for h in group.within(k) if len(group.cosets(k, h)) <= missing)
                weeks = ((k, (*rounds, (h, ()))) for h in fitting)
                children = ((*partial[:w], week, *partial[w + 1 :]) for week in weeks)
                return list(filter(self.is_as_named, children)), missing
        if missing := self.rules.weeks - sum(len(group.cosets(0, k)) for k, _ in partial):
            fitting = (k for k in group.within(0) if len(group.cosets(0, k)) <= missing)
            return [(*partial, (k, ())) for k in fitting], missing
        return None

    def developed(self, partial: Partial, renaming: Permutation) -> Partial:
        """All weeks, rounds and blocks, renamed and sorted."""
        group, weeks = self.group, []
        for k, rounds in partial:
            whole = [(h, [b for base in r for b in group.orbit(h, base)]) for h, r in rounds]
            for g in (then(g, renaming) for g in group.cosets(0, k)):
                week = (
                    (group.moved(h, move), tuple(sorted([image(b, move) for b in blocks])))
                    for h, blocks in whole
                    for move in (then(x, g) for x in group.cosets(k, h))
                )
                weeks.append((group.moved(k, g), tuple(sorted(week))))
        return tuple(sorted(weeks))

    def key(self, partial: Partial, renaming: Permutation | None = None) -> str:
        return digest(self.developed(partial, renaming or self.identity))

    def design(self, whole: Partial) -> Design:
        weeks = self.developed(whole, self.identity)
        rounds = (([b for b in blocks if b[0]] for _, blocks in week) for _, week in weeks)
        return renamed((filter(None, week) for week in rounds), self.identity)

    def weight(self, partial: Partial, whole: Partial) -> tuple[int, int]:
        """In how many ways the partial design lies in this completion, and in how many the root."""
        ways, parts = 1, Counter[Round]()
        for (k, before), (_, rounds) in zip(partial, whole, strict=True):
            orbits = Counter[Round]()
            for (h, some), (_, bases) in zip(before, rounds, strict=True):
                ways *= prod(perm(bases.count(b), times) for b, times in Counter(some).items())
                blocks = [b for base in bases for b in self.group.orbit(h, base)]
                orbit = self._images(blocks, self.group.cosets(k, h))
                ways *= len(set(orbit)) == len(orbit)  # or else h is not its whole stabiliser
                orbits[min(orbit)] += 1
                parts.update(orbit if self.rules.rounds else [(block,) for block in blocks])
            ways *= prod(map(factorial, orbits.values()))
        if self.rules.weeks > 1 or not self.question.given:  # in a large set nothing is repeated
            return ways, 1
        rounds_given = self.question.given[0] if self.question.gives_rounds else ()
        given = [(b,) for b in blocks_of(self.question.given) if not self.rules.rounds]
        rooted = Counter(self._representatives(0, [*given, *map(self._seated, rounds_given)]))
        return ways, prod(perm(parts[part], times) for part, times in rooted.items())

    def is_kept_by(self, renaming: Permutation) -> bool:
        if not self.question.is_kept_by(renaming, self.group.elements):
            return False
        named = self.named or Counter()
        return named == Counter(self.group.moved(h, renaming) for h in named.elements())

    def is_as_named(self, partial: Partial) -> bool:
        """Two actions on the rounds are alike if the same stabilisers occur equally often."""
        if self.named is None:
            return True
        [(_, rounds)] = self.developed(partial, self.identity)
        return Counter(h for h, _ in rounds) <= self.named

    def _named_stabilisers(self) -> Counter[int]:
        v, pairs = self.rules.players, (self.question.generators, self.question.on_rounds)
        both = [(*g, *(v + r for r in moves[1:])) for g, moves in zip(*pairs, strict=True)]
        elements = generated(both, v + self.rounds)
        if len(elements) > len(self.group.elements):  # rounds would move while all players stay
            return Counter()
        fixing = (
            {g[: v + 1] for g in elements if g[v + r + 1] == v + r + 1} for r in range(self.rounds)
        )
        return Counter(self.group.number[frozenset(subgroup)] for subgroup in fixing)

    def _given_week(self, k: int, given: Sequence[Round]) -> Week:
        group, rounds = self.group, []
        for blocks in self._representatives(k, list(map(self._seated, given))):
            fixing = (g for g in group.subgroups[k] if self._images(blocks, [g]) == [blocks])
            h = group.number[frozenset(fixing)]
            rounds.append((h, tuple(group.orbits(h, blocks))))
        return k, tuple(rounds)

    def _seated(self, blocks: Round) -> Round:
        absent = tuple(sorted(set(self.identity).difference(*blocks)))
        is_round = sum(map(len, (absent, *blocks))) == len(self.identity)
        require(is_round and absent in (self.absences or [(0,)]), "a given round is no round")
        return (absent, *blocks) if self.absences else blocks

    def _representatives(self, k: int, parts: list[Round]) -> list[Round]:
        """The least part of each orbit, as often as any part of that orbit is listed."""
        least = Counter[Round]()
        for part, times in Counter(parts).items():
            least |= Counter({min(self._images(part, self.group.subgroups[k])): times})
        return sorted(least.elements())

    @staticmethod
    def _images(blocks: Sequence[Block], elements: Iterable[Permutation]) -> list[Round]:
        return [tuple(sorted([image(block, g) for block in blocks])) for g in elements]


space_of = lru_cache(maxsize=2)(Space)
