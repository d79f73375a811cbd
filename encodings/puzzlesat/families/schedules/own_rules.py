"""What a user's class may do that ours never do: tell the rounds, or the players, apart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from typing import TYPE_CHECKING, cast

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.cnf.formula_graph import Constraint, FormulaGraph
from puzzlesat.families.designs.recipe import DesignRecipe

if TYPE_CHECKING:
    from puzzlesat.families.schedules.encoding import ScheduleEncoding

ANY_ORDER = "any order of the rounds"
MEETINGS = "definition of meets"


def meeting_variables(encoding: "ScheduleEncoding") -> Callable[[int, int, int], int]:
    """Ask `meets` for every key. A literal that cannot be a decision gets an equal variable."""
    formula, rounds = encoding.formula, range(encoding.rounds)
    pairs = list(combinations(range(encoding.players), 2))

    def variable_for(literal: int) -> int:
        formula.equal(variable := formula.auxiliaries(1)[0], literal)
        return variable

    with formula.family(MEETINGS, "What it means that two players meet in a round."):
        rows = [[encoding.meets(a, b, r) for a, b in pairs] for r in rounds]
        # A sorted view holds the rounds in other places than the class gave them.
        is_tied = not (encoding._shares_orbits or _fit_any_order(rows)) and encoding._is_sorted_view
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


def state_in_any_order(sorted_view: "ScheduleEncoding") -> None:
    """State the rules on a second set of variables, which hold the same rounds in some order.

    The first set stays the decisions, so each schedule is one solution however many orders fit.
    """
    formula, recipe, rounds = sorted_view.formula, sorted_view.recipe, range(sorted_view.rounds)
    with formula.without_clauses():
        sorted_view._declare_meetings()
    pairs = list(combinations(range(sorted_view.players), 2))
    own = type(sorted_view)(recipe.only_rules(), formula)
    own._declare_meetings()
    with formula.family(ANY_ORDER, "The rules hold for these rounds in some order."):
        places = [formula.auxiliaries(len(rounds)) for _ in rounds]
        for line in (*places, *zip(*places, strict=True)):
            sorted_view.count.exactly_one(line)
        for r, s, (a, b) in product(rounds, rounds, pairs):
            formula.equal(sorted_view._meeting(a, b, r), own._meeting(a, b, s), places[r][s])
    own.constrain()


@lru_cache(maxsize=64)
def is_invariant(kind: "type[ScheduleEncoding]", recipe: DesignRecipe, under: str) -> bool:
    """Whether each permutation of the "players" or "rounds" is a symmetry of the constraints.

    True is a proof. False is none, since rules can treat all alike in unlike words.
    """
    constraints: list[Constraint] = []
    formula = Formula(
        lambda clauses: constraints.extend(("any", 0, tuple(sorted(c))) for c in clauses),
        recipe.max_clauses,
        is_trusted=False,
    )
    encoding = cast("ScheduleEncoding", replace(recipe, encoding=kind).encoding_on(formula))
    encoding.count = _Recorder(formula, constraints)
    encoding._declare_meetings()
    encoding.constrain()
    formula.flush()
    players, rounds = list(range(encoding.players)), list(range(encoding.rounds))

    def meetings(players: list[int], rounds: list[int]) -> list[int]:
        pairs = [sorted(pair) for pair in combinations(players, 2)]
        return [encoding._meeting(a, b, r) for r in rounds for a, b in pairs]

    if under == "rounds":
        images = [meetings(players, order) for order in _generators(rounds)]
    else:
        images = [meetings(order, rounds) for order in _generators(players)]
    graph = FormulaGraph(constraints)
    return all(graph.has_symmetry(meetings(players, rounds), image) for image in images)


def _generators(items: list[int]) -> Iterator[list[int]]:
    """A swap and a long cycle generate every permutation."""
    if len(items) > 1:
        yield [items[1], items[0], *items[2:]]
    if len(items) > 2:
        yield [*items[1:], items[0]]


class _Recorder(Cardinality):
    """Keeps a cardinality constraint whole, since its clauses would order the literals."""

    def __init__(self, formula: Formula, constraints: list[Constraint]) -> None:
        super().__init__(formula)
        self._constraints = constraints

    def at_most_one(self, literals: Iterable[int]) -> None:
        self._constraints.append(("at most", 1, tuple(sorted(literals))))

    def exactly(self, literals: Iterable[int], count: int) -> None:
        self._constraints.append(("exactly", count, tuple(sorted(literals))))
