"""Under a user's class, every verb answers for the formula that the class wrote."""

import json
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import plain_search
import puzzlesat
from own_encodings import Pairs, Table, TooStrict, avoiding, subclass, with_clauses, without_pours
from puzzlesat import Golfers, InputError, Jugs, Schedule, SearchError
from support import examples, listed, notation, projected_models

Empty = subclass(Pairs, rules=lambda self: None)
Alike = subclass(Pairs, treats_players_alike=True)
SECOND_ROUND = [[(True, 1, 2, 1)]]


def obeys(rounds, clauses):
    def holds(wanted, a, b, round):
        looked_at = rounds if round is None else [rounds[round]]
        return wanted == any({a, b} <= set(group) for groups in looked_at for group in groups)

    return all(any(holds(*term) for term in clause) for clause in clauses)


def filtered(sizes, clauses):
    everything = plain_search.schedules(*sizes)
    return {s for s in everything if any(obeys(order, clauses) for order in permutations(s))}


@pytest.mark.parametrize("verb", [puzzlesat.count, puzzlesat.classify, puzzlesat.solve, listed])
def test_a_class_without_rules_is_too_loose(verb):
    with pytest.raises(SearchError, match="too loose"):
        verb("kirkman:9", encoding=Empty)


def test_meetings_that_decoding_would_overlook_are_too_loose():
    encoded = puzzlesat.encode("golfers:1-3-1", encoding=Empty)
    with pytest.raises(SearchError, match="too loose"):
        encoded.decode([1, 2, -3])


def test_players_who_avoid_each_other():
    assert puzzlesat.count("golfers:3-3-2", encoding=TooStrict).count == 2520
    assert len(listed("golfers:3-2-2", encoding=avoiding(1, 6))) == 36
    assert puzzlesat.count("golfers:3-2-2", encoding=avoiding(1, 6)).count == 36
    found = puzzlesat.solve("golfers:4-4-4", encoding=TooStrict).solution
    assert obeys(found.rounds, [[(False, 1, 2, None)]])


def test_the_manuals_test_fails_for_a_wrong_class():
    expected = plain_search.schedules(3, 3, 4)
    assert listed("kirkman:9", encoding=TooStrict) == set() != expected
    lopsided = with_clauses([[(False, 1, 4, r), (False, 1, 5, r)] for r in range(4)])
    assert listed("kirkman:9", encoding=lopsided) < expected


@settings(max_examples=examples(quick=12))
@given(st.data(), st.sampled_from([(3, 2, 2), (3, 2, 3), (3, 2, 4), (2, 2, 3)]))
def test_random_rules_filter_plain_search(data, sizes):
    problem = Golfers(*sizes)
    pairs = st.sampled_from(list(combinations(range(1, problem.players + 1), 2)))
    rounds = (
        st.none() | st.integers(0, problem.rounds - 1) if data.draw(st.booleans()) else st.none()
    )
    term = st.builds(lambda wanted, pair, r: (wanted, *pair, r), st.booleans(), pairs, rounds)
    clauses = data.draw(st.lists(st.lists(term, min_size=1, max_size=2), min_size=1, max_size=3))
    options, expected = {"encoding": with_clauses(clauses), "jobs": 1}, filtered(sizes, clauses)
    if data.draw(st.booleans()):
        kept = data.draw(st.sampled_from(sorted(plain_search.schedules(*sizes))))[-1]
        options["given"], expected = Schedule((kept,)), {s for s in expected if kept in s}
    elif data.draw(st.booleans()):
        swap = (2, 1, 4, 3, *range(5, problem.players + 1))
        options["symmetry"], expected = notation(swap), plain_search.invariant(expected, [swap])

    assert {tuple(sorted(s)) for s in listed(problem, **options)} == expected
    assert puzzlesat.count(problem, **options).count == len(expected)
    classes = puzzlesat.classify(problem, **options)
    assert classes.labelled == len(expected)
    assert {tuple(sorted(c.solution.rounds)) for c in classes.classes} <= expected
    answer = puzzlesat.solve(problem, **options)
    assert answer.status == ("sat" if expected else "unsat")
    assert (
        obeys(answer.solution.rounds, clauses) if expected else "encoding" in answer.restricted_by
    )
    del options["jobs"]
    assert len(projected_models(puzzlesat.encode(problem, breaking="order", **options))) == len(
        expected
    )


def test_a_rule_may_name_any_round():
    own = with_clauses(SECOND_ROUND)
    assert puzzlesat.count("golfers:3-2-5", encoding=own).count == 6
    found = puzzlesat.solve("kirkman:9", encoding=own).solution
    assert obeys(found.rounds, SECOND_ROUND)
    encoded = puzzlesat.encode("kirkman:9", encoding=own)
    assert encoded.rejecting_family(found) is None
    assert encoded.rejecting_family(Schedule(tuple(sorted(found.rounds)))) == "extra"


def test_rules_that_treat_rounds_alike_are_stated_once():
    assert (
        "any order of the rounds" not in puzzlesat.encode("kirkman:9", encoding=TooStrict).families
    )


def test_the_most_rounds_may_lie_beyond_a_gap():
    own = with_clauses([[(True, 1, b, None)] for b in (2, 3, 4)] + [[(False, 1, 6, None)]])
    answer = puzzlesat.solve("golfers:3-2", encoding=own)
    assert (len(answer.solution.rounds), answer.optimal) == (4, True)


def test_breaking_players_by_hand_claims_nothing_about_the_rest():
    answer = puzzlesat.solve(
        "golfers:3-2-2", encoding=TooStrict, breaking="players", symmetry="none"
    )
    assert (answer.status, answer.restricted_by) == ("unsat", ("breaking", "encoding"))


def test_a_declaration_brings_the_shortcuts_back_and_is_not_inherited():
    assert puzzlesat.count("golfers:4-3-4", encoding=Alike).count == 68_191_200
    assert puzzlesat.solve("golfers:4-3-5", encoding=Alike).restricted_by == ("encoding",)
    heir = subclass(with_clauses([[(False, 1, 6, None)]], treats_players_alike=True))
    assert puzzlesat.count("golfers:3-2-2", encoding=heir).count == 36


@pytest.mark.parametrize("verb", [puzzlesat.count, puzzlesat.classify])
def test_a_checkpoint_with_shortcuts_goes_on_only_where_they_hold(tmp_path, verb):
    path = tmp_path / "checkpoint"
    first = verb("golfers:3-2-2", encoding=Alike, checkpoint=path)
    assert "shortcuts" not in json.loads(path.read_text())["search"]
    assert verb("golfers:3-2-2", encoding=Pairs, checkpoint=path).message[:12] == first.message[:12]
    with pytest.raises(InputError, match="treats all players alike"):
        verb("golfers:3-2-2", encoding=TooStrict, checkpoint=path)


def test_an_unfinished_class_is_named():
    with pytest.raises(InputError, match=r"lacks declare, meets \(or in_group\), rules"):
        puzzlesat.count("kirkman:9", encoding=subclass(puzzlesat.ScheduleEncoding, name="x"))


@settings(max_examples=examples(quick=8))
@given(
    st.sampled_from([Jugs((4, 3, 1), (2, 2, 0)), Jugs((5, 3, 2), 4), Jugs((3, 2, 2), (1, 0, 2))]),
    st.lists(st.tuples(st.none() | st.integers(0, 3), st.permutations(range(3))), max_size=3),
)
def test_banned_pours_filter_plain_search(jugs, drawn):
    banned = [(step, source, target) for step, (source, target, _) in drawn]

    def is_allowed(states):
        return not any(
            when in (None, step)
            and after[source] < before[source]
            and after[target] > before[target]
            for step, (before, after) in enumerate(pairwise(states))
            for when, source, target in banned
        )

    expected = set(filter(is_allowed, plain_search.jug_solutions(jugs)))
    own = without_pours(banned)
    assert listed(jugs, encoding=own) == expected
    answer = puzzlesat.solve(jugs, encoding=own)
    assert answer.status == ("sat" if expected else "unsat")
    assert not expected or len(answer.solution.states) == min(map(len, expected))


def test_a_plan_may_need_what_would_otherwise_be_a_detour():
    # Two pours on different jugs, which must come in the order that the usual search rules out.
    jugs = Jugs((1, 1, 1, 1), (0, 1, 0, 1), (1, 0, 1, 0))
    own = without_pours([(0, 0, 1), (None, 0, 3), (None, 2, 1), (None, 0, 2)])
    assert len(puzzlesat.solve(jugs, encoding=own).solution.moves) == 2


def test_a_goal_that_only_the_class_puts_out_of_reach(tmp_path):
    own = without_pours([(None, 1, 0), (None, 2, 0)])
    answer = puzzlesat.solve("jugs:8,5,3", goal="4,4,0", encoding=own, proof=tmp_path)
    assert (answer.status, answer.restricted_by) == ("unsat", ("encoding",))
    assert {"longer", "shorter-0", "shorter-4"} <= {path.stem for path in tmp_path.glob("*.drat")}


def test_a_loose_class_is_not_hidden_by_an_argument_about_the_puzzle():
    with pytest.raises(SearchError, match="too loose"):
        puzzlesat.solve("jugs:8,5,3", goal="4,5,0", encoding=subclass(Table, pour=lambda *_: None))


def test_a_rule_about_the_last_move():
    def pour(self, step, sources, targets):
        Table.pour(self, step, sources, targets)
        if step == self.recipe.horizon - 1:
            self.formula.add([sources[2]])

    plans = plain_search.jug_solutions(jugs := Jugs((4, 3, 1), (2, 2, 0)))
    assert (
        listed(jugs, encoding=subclass(Table, pour=pour)) == {p for p in plans if p[-2][2]} != set()
    )


@pytest.mark.parametrize("hook", ["declare", "constrain"])
def test_a_rule_that_names_a_round_may_stand_anywhere(hook):
    def method(self):
        getattr(Pairs, hook)(self)
        self.formula.add([self.meets(0, 1, self.rounds - 1)])

    expected = filtered((3, 2, 3), [[(True, 1, 2, 2)]])
    assert listed("golfers:3-2-3", encoding=subclass(Pairs, **{hook: method})) == expected


def test_a_named_round_keeps_its_place_without_a_round_count():
    def rules(self):
        Pairs.rules(self)
        if self.rounds > 2:
            self.formula.add([self.meets(0, 1, 2)])

    found = puzzlesat.solve("golfers:3-2", encoding=subclass(Pairs, rules=rules)).solution
    assert (len(found.rounds), found.rounds[2][0]) == (5, (1, 2))
