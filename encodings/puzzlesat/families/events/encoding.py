"""An event as a formula: hard clauses for the rules, and soft ones or a limit for the aim.

seat[r, p, t]: in round r of those to plan, player p is at table t. A unary counter for each pair
says how often it meets. Under `even`, each repeat costs 1, and each step of the most meetings
more than all repeats together. Under `mix`, each pair that never meets costs 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise, product
from math import comb
from typing import Self

from puzzlesat.cnf.formula import FALSE, TRUE
from puzzlesat.errors import InputError
from puzzlesat.families.events.venue import Limit, Pair, Seating, Venue
from puzzlesat.problems.events import Apart, Event
from puzzlesat.problems.solutions import Schedule, Solution
from puzzlesat.search.recipe import Encoding, Recipe
from puzzlesat.verifier.events import event_violations
from puzzlesat.verifier.places import listed

HOSTS = "the hosts at their tables"
BYES = "the fair share of byes"
TURNS = "the fair share of turns to host"
SHARES = frozenset((BYES, TURNS))


def apart_family(apart: Apart) -> str:
    return f"line {apart.line} of --apart ({listed(apart.players)})"


@dataclass(frozen=True, kw_only=True)
class EventRecipe(Recipe):
    problem: Event
    venue: Venue
    limit: Limit | None = None  # in place of the soft clauses

    is_weighted = True

    def bare(self) -> Self:
        """The rules without the aim."""
        return replace(self, breaking="none", limit=Limit())

    def trial(self, solution: Solution) -> tuple[Self, Solution]:
        return replace(self, breaking="none"), solution

    def for_core(self) -> Self:
        if len(self.venue.hosts) > len(self.venue.sizes):
            raise InputError("the hosts alone are too many")
        return super().for_core()

    def is_solution(self, solution: Solution) -> bool:
        rules = self.venue.rules
        return isinstance(solution, Schedule) and not any(event_violations(solution.rounds, rules))


class Seats(Encoding[EventRecipe]):
    name = "seats"
    problems = (Event,)
    _is_standard = True

    @classmethod
    def predicted_clauses(cls, recipe: EventRecipe) -> int:
        venue, tables = recipe.venue, len(recipe.venue.sizes)
        seating = (
            venue.rounds
            * venue.players
            * tables
            * (4 * max(venue.sizes) + 3 + 5 * recipe.problem.rotate_hosts)
        )
        if recipe.limit == Limit():
            return seating
        each = 2 * tables + 3 * venue.rounds + 8 * max(venue.sizes)
        return seating + venue.rounds * comb(venue.players, 2) * each

    def declare(self) -> None:
        venue = self._venue = self.recipe.venue
        self._rounds, self._players = range(venue.rounds), range(venue.players)
        self._tables = range(len(venue.sizes))
        self._seat = self.formula.variables(
            "seat",
            product(self._rounds, self._players, self._tables),
            lambda key: (
                f"round {len(venue.given) + key[0] + 1}: "
                f"player {key[1] + 1} is in group {key[2] + 1}"
            ),
        )

    def constrain(self) -> None:
        self._fill_tables()
        self._keep_rules()
        if (limit := self.recipe.limit) is None:
            self._weigh()
        elif limit != Limit():
            self._keep_within(limit)
        with self.formula.family("symmetry breaking", "Tables and rounds are in order."):
            self._break_symmetry()

    def decisions(self) -> Sequence[int]:
        return list(self._seat)

    def seating(self, true: Set[int]) -> Seating:
        return [
            [[p for p in self._players if self._seat[r, p, t] in true] for t in self._tables]
            for r in self._rounds
        ]

    def decode(self, true: Set[int]) -> Solution:
        return self._venue.schedule(self.seating(true))

    def literals(self, solution: Schedule) -> list[int]:
        later, number = solution.rounds[len(self._venue.given) :], self._venue.number
        return [
            self._seat[r, number[player], t]
            for r, groups in enumerate(later)
            for t, group in enumerate(groups)
            for player in group
        ]

    def _places(self, r: int, p: int) -> list[int]:
        return [self._seat[r, p, t] for t in self._tables]

    def _between(self, literals: list[int], least: int, most: int) -> None:
        if least == most:
            self.count.exactly(literals, least)
        else:
            self.count.at_most(literals, most)
            self.count.at_most([-literal for literal in literals], len(literals) - least)

    def _fill_tables(self) -> None:
        venue, formula = self._venue, self.formula
        with formula.family(
            "one group a round", "A player is at one table, or at none if some sit out."
        ):
            once = self.count.at_most_one if venue.sitting_out else self.count.exactly_one
            self._plays = {}
            for r, p in product(self._rounds, self._players):
                once(self._places(r, p))
                self._plays[r, p] = (
                    formula.any_of(self._places(r, p)) if venue.sitting_out else TRUE
                )
        with formula.family("group sizes", "Each table has its number of players."):
            for r, t in product(self._rounds, self._tables):
                self._between([self._seat[r, p, t] for p in self._players], *venue.size_range(t))

    def _keep_rules(self) -> None:
        venue, formula = self._venue, self.formula
        with formula.family(HOSTS, "Host k is at table k."):
            for r, (t, host) in product(self._rounds, enumerate(venue.hosts)):
                formula.add([self._seat[r, host, t]])
        with formula.family(BYES, "Each guest sits out as often as is fair."):
            for p in sorted(set(self._players) - set(venue.hosts)):
                self._between([-self._plays[r, p] for r in self._rounds], *venue.byes[p])
        for apart in venue.rules.apart:
            with formula.family(apart_family(apart), "A table has at most one of them."):
                for r, t in product(self._rounds, self._tables):
                    self.count.at_most_one(self._seat[r, venue.number[p], t] for p in apart.players)
        if venue.rules.event.rotate_hosts:
            with formula.family(
                TURNS, "Each table has one host, and all host as often as is fair."
            ):
                self._take_turns()

    def _take_turns(self) -> None:
        formula, turns = self.formula, defaultdict[int, list[int]](list)
        for r in self._rounds:
            hosts = [formula.auxiliaries(len(self._players)) for _ in self._tables]
            for t, candidates in enumerate(hosts):
                self.count.exactly_one(list(candidates))
                formula.extend([-host, self._seat[r, p, t]] for p, host in enumerate(candidates))
            for p in self._players:
                turns[p].append(formula.any_of([candidates[p] for candidates in hosts]))
        for p, literals in turns.items():
            self._between(literals, *self._venue.host_turns[p])

    @cached_property
    def _meets(self) -> list[dict[Pair, int]]:
        """For each round to plan, whether each pair shares a table."""
        venue, formula, pairs = self._venue, self.formula, list(combinations(self._players, 2))
        meets = []
        with formula.family("meetings", "A pair meets exactly when it shares a table."):
            for r in self._rounds:
                meet = dict(zip(pairs, formula.auxiliaries(len(pairs)), strict=True))
                places = [self._places(r, p) for p in self._players]
                for (a, b), together in meet.items():
                    formula.add([-together, self._plays[r, a]])
                    for x, y in zip(places[a], places[b], strict=True):
                        formula.extend([[-x, -y, together], [-together, -x, y]])
                # Implied, but a solver could not count its way there.
                for p in self._players:
                    others = [meet[min(p, q), max(p, q)] for q in self._players if q != p]
                    least = min(venue.sizes) - 1 if not venue.sitting_out else 0
                    is_fixed = least == max(venue.sizes) - 1
                    self._between(others, least if is_fixed else 0, max(venue.sizes) - 1)
                meets.append(meet)
        return meets

    def _counters(self, depth: int) -> dict[Pair, list[int]]:
        """For each pair, whether it meets at least 1, 2, ..., `depth` times."""
        formula, occasions = self.formula, defaultdict[Pair, list[int]](list)
        for r, tables in enumerate(self._venue.given, 1):
            with formula.family(f"given round {r}", "Its meetings took place."):
                [played] = formula.auxiliaries(1)
                formula.add([played])
            for table in tables:
                for pair in combinations(table, 2):
                    occasions[pair].append(played)
        for pair in combinations(self._players, 2):
            occasions[pair] += [meet[pair] for meet in self._meets]
        with formula.family("counts of meetings", "How often each pair meets, in unary."):
            return {pair: self._unary(literals, depth) for pair, literals in occasions.items()}

    def _unary(self, literals: Iterable[int], depth: int) -> list[int]:
        formula, counts = self.formula, list[int]()
        for literal in literals:
            steps = list(pairwise([TRUE, *counts, FALSE]))[:depth]
            counts = list(formula.auxiliaries(len(steps)))
            for count, (fewer, already) in zip(counts, steps, strict=True):
                formula.add([-already, count])
                formula.add([-fewer, -literal, count])
                formula.add([-count, already, literal])
                formula.add([-count, fewer])
        return counts + [FALSE] * (depth - len(counts))

    def _strangers(self, counters: dict[Pair, list[int]]) -> list[int]:
        return [-counters[pair][0] for pair in combinations(self._players, 2)]

    def _weigh(self) -> None:
        venue, formula = self._venue, self.formula
        if venue.rules.event.aim == "mix":
            strangers = self._strangers(self._counters(1))
            with formula.family("counts of meetings"):
                for unmet in strangers:
                    met = -unmet
                    if met == FALSE:  # RC2 crashes on an empty soft clause
                        [met] = formula.auxiliaries(1)
                        formula.add([-met])
                    formula.soft.append((1, [met]))
            return
        counters = self._counters(len(venue.given) + venue.rounds)
        levels = list(zip(*counters.values(), strict=True))[1:]
        with formula.family("most meetings", "Whether any pair meets twice, thrice and so on."):
            for level in levels:
                repeats = [repeat for repeat in level if repeat != FALSE]
                formula.soft += [(1, [-repeat]) for repeat in repeats]
                if repeats:
                    weight = venue.past.total() + venue.new_meetings
                    formula.soft.append((weight, [-formula.any_of(repeats)]))

    def _keep_within(self, limit: Limit) -> None:
        venue, always = self._venue, len(self._venue.given) + self._venue.rounds
        cap = limit.cap or always
        counters = self._counters(cap + 1)
        with self.formula.family("the limit"):
            for counts in counters.values():
                self.formula.add([-counts[cap]])
            if limit.repeats is None:
                return
            # The two say the same, and the smaller number makes the smaller counter.
            if (unmet := venue.unmet(limit.repeats)) < limit.repeats:
                self.count.at_most(self._strangers(counters), unmet)
            else:
                repeats = [repeat for counts in counters.values() for repeat in counts[1:cap]]
                self.count.at_most(repeats, limit.repeats)

    def _break_symmetry(self) -> None:
        """Each order holds whatever rules are left out, so that any subset of them can be tried."""
        venue, breaking = self._venue, self.recipe.breaking
        if breaking == "none" or not venue.rounds:
            return
        alike = defaultdict(list)
        for t in self._tables[len(venue.hosts) :]:
            alike[venue.size_range(t)].append(t)
        for r, tables in product(self._rounds, alike.values()):
            for t, later in pairwise(tables):
                self._ordered(*([self._seat[r, p, x] for p in self._players] for x in (t, later)))
        hosts_differ = venue.hosts and venue.size_range(0)[0] != venue.size_range(0)[1]
        is_fixed = breaking == "players" and not (venue.rules.apart or venue.given or hosts_differ)
        if is_fixed:
            guests = (p for p in self._players if p not in venue.hosts)
            for t, size in enumerate(venue.sizes):
                for _ in range(size - (t < len(venue.hosts))):
                    self.formula.add([self._seat[0, next(guests), t]])
        if self.recipe.limit != Limit():
            for rounds in pairwise(self._meets[1:] if is_fixed else self._meets):
                self._ordered(*([meet[0, p] for p in self._players[1:]] for meet in rounds))

    def _ordered(self, greater: list[int], lesser: list[int]) -> None:
        """Lexicographically."""
        equal = TRUE
        for x, y, still in zip(greater, lesser, self.formula.auxiliaries(len(lesser)), strict=True):
            self.formula.add([-equal, x, -y])
            self.formula.add([-equal, x, still])
            self.formula.add([-equal, -y, still])
            equal = still
