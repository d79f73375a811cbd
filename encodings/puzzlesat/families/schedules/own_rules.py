"""What a user's class may do that ours never do: tell the rounds, or the players, apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import FALSE, TRUE, Clause, Formula
from puzzlesat.cnf.formula_graph import Constraint, FormulaGraph
from puzzlesat.families.schedules.meetings import Meetings

ANY_ORDER = "any order of the rounds"
MEETINGS = "definition of meets"
MEMBERS = "definition of in_group"


def meeting_variables(
    meet: Meetings, is_reordered: Callable[[], bool]
) -> Callable[[int, int, int], int]:
    """Ask for every key. A literal that cannot be a decision gets an equal variable.

    `is_reordered` says whether they will hold the rounds in other places than the class gave them.
    """
    formula, pairs = meet.formula, list(meet.pairs())

    def variable_for(literal: int) -> int:
        formula.equal(variable := formula.auxiliaries(1)[0], literal)
        return variable

    with formula.family(MEETINGS, "What it means that two players meet in a round."):
        rows = [[meet(a, b, r) for a, b in pairs] for r in range(meet.calendar.rounds)]
        is_tied = not _fit_any_order(rows) and is_reordered()
        table = {
            (a, b, r): x if not is_tied and (x == FALSE or 0 < x < TRUE) else variable_for(x)
            for r, row in enumerate(rows)
            for (a, b), x in zip(pairs, row, strict=True)
        }
    return lambda a, b, r: table[a, b, r]


def _fit_any_order(rows: list[list[int]]) -> bool:
    """Whether the rounds share no variable, and have their constants and repeats in like places."""
    shapes, variables = set(), list[int]()
    for row in rows:
        place = {TRUE: TRUE}
        shapes.add(tuple((x > 0, place.setdefault(abs(x), len(place))) for x in row))
        variables += place.keys() - {TRUE}
    return len(shapes) <= 1 and len(variables) == len(set(variables))


def hold_the_same_rounds(one: Meetings, other: Meetings, count: Cardinality) -> None:
    formula, rounds = one.formula, range(one.calendar.rounds)

    def places_of(r: int) -> range:
        return formula.auxiliaries(len(rounds), lambda s: f"round {r + 1} is the rules' {s + 1}")

    with formula.family(ANY_ORDER, "The rules hold for these rounds in some order."):
        places = list(map(places_of, rounds))
        for line in (*places, *zip(*places, strict=True)):
            count.exactly_one(line)
        for r, s, (a, b) in product(rounds, rounds, one.pairs()):
            formula.equal(one(a, b, r), other(a, b, s), places[r][s])


def generating_orders(items: int) -> Iterator[list[int]]:
    """A swap and a long cycle generate every permutation."""
    if items > 1:
        yield [1, 0, *range(2, items)]
    if items > 2:
        yield [*range(1, items), 0]


class Recorder(Cardinality):
    """Keeps the constraints of a formula. A count stays whole, since its clauses would order it."""

    def __init__(self, max_clauses: int) -> None:
        self.constraints: dict[Constraint, None] = {}
        self.formula = Formula(self._keep, max_clauses, is_trusted=False)
        super().__init__(self.formula)

    def _keep(self, clauses: list[Clause]) -> None:
        self.constraints |= dict.fromkeys(("any", 0, tuple(sorted(c))) for c in clauses)

    def at_most(self, literals: Iterable[int], bound: int) -> None:
        self.constraints["at most", bound, tuple(sorted(literals))] = None

    def exactly(self, literals: Iterable[int], count: int) -> None:
        self.constraints["exactly", count, tuple(sorted(literals))] = None

    def has_symmetry(self, literals: Sequence[int], images: Sequence[int]) -> bool:
        """Whether one maps the literals to these images, which are the same in another order."""
        move = {TRUE: TRUE, FALSE: FALSE}
        for x, y in zip(literals, images, strict=True):
            if move.setdefault(x, y) != y or move.setdefault(-x, -y) != -y:
                return False
        # Mostly no other variable needs to move, and then no search is needed.
        moved = {x for x, y in move.items() if x != y}
        if all(
            (relation, bound, tuple(sorted([move.get(x, x) for x in members]))) in self.constraints
            for relation, bound, members in self.constraints
            if not moved.isdisjoint(members)
        ):
            return True
        has_others = len(move) // 2 - 1 < self.formula.variable_count
        return has_others and self._graph.has_symmetry(literals, images)

    @cached_property
    def _graph(self) -> FormulaGraph:
        return FormulaGraph(self.constraints)
