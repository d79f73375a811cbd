"""Which designs a certificate counts: the rules, the prescribed group and what is given."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from puzzlesat.checker.folder import Json, require
from puzzlesat.checker.groups import Block, Permutation, conjugate, image, permutation
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import BlockSystem, LargeSet, Schedule

Round = tuple[Block, ...]
Design = tuple[tuple[Round, ...], ...]  # weeks of rounds, sorted. A block system has one of each.
KEYS = {BlockSystem: "blocks", Schedule: "rounds", LargeSet: "weeks"}


def renamed(weeks: Iterable[Iterable[Iterable[Block]]], renaming: Sequence[int]) -> Design:
    rounds = ((tuple(sorted([image(b, renaming) for b in r])) for r in week) for week in weeks)
    return tuple(sorted(tuple(sorted(week)) for week in rounds))


def blocks_of(design: Design) -> list[Block]:
    return [block for week in design for blocks in week for block in blocks]


def read_design(data: Json, rules: Rules) -> Design:
    [(key, parts)] = data.items()
    weeks = {"blocks": [[parts]], "rounds": [parts], "weeks": parts}[key]
    require(weeks and all(week and all(week) for week in weeks), "a design has an empty part")
    for block in blocks_of(weeks):
        players = {player for player in block if 0 < player <= rules.players}
        require(len(players) == len(block) in rules.sizes, f"{block!s:.80} is no block")
    return renamed(weeks, range(rules.players + 1))


@dataclass(frozen=True)
class Question:
    rules: Rules
    generators: tuple[Permutation, ...]
    on_rounds: tuple[Permutation, ...]  # what the generators do to the rounds, if that is named
    given: Design
    gives_rounds: bool  # or else only blocks, which may be in any rounds

    @classmethod
    def of(cls, certificate: Json, rules: Rules) -> Self:
        generators = tuple(permutation(g, rules.players) for g in certificate.get("group", ()))
        named = certificate.get("group_on_rounds", ())
        on_rounds = tuple(permutation(g, rules.rounds or 0) for g in named)
        require(not named or rules.form is Schedule, "these rounds cannot be named")
        given = certificate.get("given")
        gives_rounds = bool(given and "blocks" not in given)
        design = read_design(given, rules) if given else ()
        require(not gives_rounds or rules.form is not BlockSystem, "this design has no rounds")
        return cls(rules, generators, on_rounds, design, gives_rounds)

    def keeps_holes(self, renaming: Permutation) -> bool:
        return self.rules.is_kept_by([player - 1 for player in renaming[1:]])

    def is_kept_by(self, renaming: Permutation, group: frozenset[Permutation]) -> bool:
        return (
            self.keeps_holes(renaming)
            and renamed(self.given, renaming) == self.given
            and all(conjugate(g, renaming) in group for g in self.generators)
        )

    def is_met_by(self, design: Design) -> bool:
        """Whether a design has the symmetry and holds what is given."""
        if any(renamed(design, generator) != design for generator in self.generators):
            return False
        if not self.gives_rounds:
            return Counter(blocks_of(self.given)) <= Counter(blocks_of(design))
        # No round is in two weeks, so each given week fits into one at most.
        weeks = [Counter(week) for week in design]
        used = {w for part in self.given for w, week in enumerate(weeks) if Counter(part) <= week}
        return len(used) == len(self.given)
