"""The view of a schedule encoding on which the shared constraints are written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import TRUE, Formula
from puzzlesat.families.schedules.calendar import Calendar


@dataclass(frozen=True)
class Meetings:
    calendar: Calendar
    _meets: Callable[[int, int, int], int]
    formula: Formula

    def __call__(self, a: int, b: int, round: int) -> int:
        return self._meets(min(a, b), max(a, b), round)

    def pairs(self) -> Iterable[tuple[int, int]]:
        return combinations(range(self.calendar.players), 2)

    def together(self, group: Iterable[int], round: int) -> list[int]:
        """The literals that all hold when just these players are a group in the round."""
        members, rules = list(group), self.calendar.rules
        others = sorted(set(range(rules.players)) - set(members)) if len(rules.sizes) > 1 else ()
        inside = [self(a, b, round) for a, b in combinations(members, 2)]
        return inside + [x for b in others if (x := -self(members[0], b, round)) != TRUE]

    def in_some_round(
        self,
        groups: Iterable[Iterable[int]],
        rounds: Iterable[int],
        *conditions: int,
        times: int = 1,
    ) -> None:
        """One of the rounds seats all these groups, whenever the conditions hold; or so many do."""
        groups, rounds = list(map(list, groups)), list(rounds)
        seats = " | ".join(" ".join(str(player + 1) for player in group) for group in groups)
        chosen = self.formula.auxiliaries(
            len(rounds), lambda i: f"{self.calendar.describe(rounds[i])} is chosen for {seats}"
        )
        self.formula.add([*(-condition for condition in conditions), *chosen])
        if times > 1:
            Cardinality(self.formula).exactly(chosen, times)
        for choice, round in zip(chosen, rounds, strict=True):
            for group in groups:
                for literal in self.together(group, round):
                    self.formula.add([-choice, literal])
