"""A jug class loses no plan that its clauses allow, however long, and however it is written."""

from functools import cache, cached_property
from itertools import permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from own_encodings import Table, subclass
from puzzlesat import InputError, Jugs
from puzzlesat.families.jugs import shortest
from support import examples, listed, projected_models

SMALL = Jugs((4, 3, 1), (2, 2, 0))
DECANTING = Jugs((8, 5, 3), (4, 4, 0))


def never(levels, base=Table):
    """Without the levels (step, jug, amount) after a move, where a step of None is any step."""

    def pour(self, step, sources, targets):
        base.pour(self, step, sources, targets)
        with self.formula.family("never"):
            for when, jug, amount in levels:
                if when in (None, step + 1):
                    self.formula.add([-self.equals(self.levels[step + 1][jug], amount)])

    return subclass(base, pour=pour)


def allowed(jugs, levels):
    return {
        plan
        for plan in plain_search.jug_solutions(jugs)
        if not any(
            when in (None, step) and state[jug] == amount
            for step, state in enumerate(plan[1:], 1)
            for when, jug, amount in levels
        )
    }


def check_verbs(jugs, own, expected):
    assert listed(jugs, encoding=own) == expected
    answer = puzzlesat.solve(jugs, encoding=own)
    if expected:
        assert answer.solution.states in expected
        assert len(answer.solution.states) == min(map(len, expected))
    else:
        assert answer.status == "unsat"
        assert "encoding" in answer.restricted_by or not plain_search.jug_solutions(jugs)


def test_a_goal_that_the_class_forbids_is_not_called_unreachable_for_the_puzzle(tmp_path):
    answer = puzzlesat.solve(SMALL, encoding=never([(None, 0, 2)]), proof=tmp_path, core=True)
    assert (answer.status, answer.restricted_by) == ("unsat", ("encoding",))
    assert "never" in answer.core
    assert (tmp_path / "longer.drat").exists()


def test_a_plan_of_nine_moves_or_more_is_not_lost(monkeypatch):
    # Even where the step of the induction holds, its base is not the class's to supply.
    monkeypatch.setattr(shortest, "induction_holds", lambda jugs, depth: True)
    jugs, levels = DECANTING, [(7, 0, 4), (8, 0, 4)]
    expected = allowed(jugs, levels)
    assert plain_search.shortest_length(jugs) < 9 <= min(map(len, expected)) - 1
    check_verbs(jugs, never(levels), expected)
    assert puzzlesat.count(jugs, encoding=never(levels)).count == len(expected)


def test_an_argument_about_the_puzzle_still_ends_the_search():
    answer = puzzlesat.solve("jugs:5,7", tap=True, goal="2,3", encoding=Table)
    assert (answer.status, answer.restricted_by) == ("unsat", ())


@settings(max_examples=examples(quick=6))
@example((4, 3, 1), 0, 8, [])
@given(
    st.sampled_from([(4, 3, 1), (5, 3, 2), (5, 4, 2), (6, 4, 3), (7, 4, 3)]),
    st.integers(0, 50),
    st.integers(0, 10),
    st.lists(
        st.tuples(st.none() | st.integers(1, 10), st.integers(0, 2), st.integers(0, 4)), max_size=2
    ),
)
def test_forbidden_levels_filter_plain_search(capacities, which, delay, levels):
    states = product(*(range(capacity + 1) for capacity in capacities))
    goals = [state for state in states if sum(state) == capacities[0]]
    jugs = Jugs(capacities, goal := goals[which % len(goals)])
    levels = [*levels, *((step + 1, 0, goal[0]) for step in range(delay))]
    check_verbs(jugs, never(levels), allowed(jugs, levels))


def _in_init(self, recipe, formula):
    Table.__init__(self, recipe, formula)
    self.steps = recipe.horizon


LENGTH = {
    "argument": {"__init__": _in_init},
    "recipe": {"steps": cached_property(lambda self: self.recipe.horizon)},
    "decisions": {"steps": property(lambda self: len(self.decisions()) // len(self.moves))},
    "vars": {"steps": property(lambda self: len(vars(self)["move"]))},
}


def at_least_nine(way):
    def pour(self, step, sources, targets):
        Table.pour(self, step, sources, targets)
        if self.steps < 9:
            self.formula.add([])

    return subclass(Table, pour=pour, **LENGTH[way])


@pytest.mark.parametrize("way", LENGTH)
def test_a_rule_may_ask_for_the_length_in_any_way(way):
    answer = puzzlesat.solve(DECANTING, encoding=at_least_nine(way))
    assert len(answer.solution.moves) == 9


def test_the_proof_for_a_limit_is_of_the_formulas_that_were_asked(tmp_path):
    def pour(self, step, sources, targets):
        Table.pour(self, step, sources, targets)
        if step == self.recipe.horizon - 1:
            self.formula.add([-self.formula.any_of(sources)])

    own = subclass(Table, pour=pour)
    answer = puzzlesat.solve("jugs:4,3,1", goal="2,2,0", max_steps=4, encoding=own, proof=tmp_path)
    assert (answer.status, answer.restricted_by) == ("unsat", ("max_steps", "encoding"))
    assert len(list(tmp_path.glob("shorter-*.drat"))) == 5


class Bits(puzzlesat.JugEncoding):
    """Its `equals` builds a literal, and its numbers hold negations and a constant."""

    def number(self, largest, what):
        bits = [-x for x in self.formula.variables(what, range(largest.bit_length()))]
        number = (*bits, self.formula.any_of([]))
        self.formula.add([self.equals(number, value) for value in range(largest + 1)])
        return number

    def equals(self, number, value):
        return self.formula.all_of(x if value >> b & 1 else -x for b, x in enumerate(number))

    def pour(self, step, sources, targets):
        before, after, has = self.levels[step], self.levels[step + 1], self.equals
        for i, j in permutations(range(len(before)), 2):
            for a, b in product(range(self.capacities[i] + 1), range(self.capacities[j] + 1)):
                moved = min(a, self.capacities[j] - b)
                unless = [-sources[i], -targets[j], -has(before[i], a), -has(before[j], b)]
                self.formula.add([*unless, has(after[i], a - moved)])
                self.formula.add([*unless, has(after[j], b + moved)])


def remembered_in(place, hook):
    def remembering(self, *key):
        known = place(self)
        if key not in known:
            known[key] = hook(self, *key)
        return known[key]

    return remembering


@pytest.mark.parametrize(
    "remembering",
    [
        lambda hook: hook,
        cache,
        lambda hook: remembered_in(lambda self: self.__dict__.setdefault("known", {}), hook),
    ],
    ids=["none", "functools", "dict"],
)
def test_hooks_may_remember_their_answers(remembering):
    own = subclass(Bits, number=remembering(Bits.number), equals=remembering(Bits.equals))
    expected = plain_search.jug_solutions(SMALL)
    check_verbs(SMALL, own, expected)
    assert puzzlesat.audit(SMALL, encoding=own).verdict == "exact"
    encoded = puzzlesat.encode("jugs:4,3,1", goal="2,2,0", max_steps=8, encoding=own)
    assert set(projected_models(encoded)) == {plan for plan in expected if len(plan) <= 9}


@pytest.mark.parametrize("hook", ["number", "equals"])
@pytest.mark.parametrize("verb", [puzzlesat.solve, puzzlesat.count, puzzlesat.audit])
def test_a_cache_that_outlives_its_formula_is_refused(verb, hook):
    shared = {}
    own = subclass(Bits, **{hook: remembered_in(lambda self: shared, getattr(Bits, hook))})
    with pytest.raises(InputError, match="keep that cache on self"):
        verb(SMALL, encoding=own)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"number": lambda *_: None}, "number gives None"),
        ({"number": lambda *_: ["x"]}, "number gives 'x'"),
        ({"equals": lambda *_: False}, "equals gives False"),
        (
            {"number": lambda self, most, what: Table.number(self, most + len(self.levels), what)},
            "different lengths",
        ),
    ],
)
def test_a_hook_that_gives_something_else_is_named(members, cause):
    with pytest.raises(InputError, match=cause):
        puzzlesat.solve(SMALL, encoding=subclass(Table, **members))
