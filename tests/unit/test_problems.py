from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import plain_search
import puzzlesat
from puzzlesat import Golfers, Jugs, Kirkman, Schedule, parse_problem
from puzzlesat.problems.specs import from_table, to_table
from puzzlesat.symmetry.action import Action, parse_action
from puzzlesat.verifier.cnf import all_satisfy
from puzzlesat.verifier.quick import is_solution

INSTANCES = sorted((Path(__file__).parents[2] / "instances").glob("*.toml"))


@pytest.mark.parametrize(
    ("spec", "options", "expected"),
    [
        ("Golfers: 8-4-10", {}, Golfers(8, 4, 10)),
        ("golfers:8,4", {}, Golfers(8, 4)),
        ("kirkman:15", {}, Kirkman(15)),
        ("jugs:3,8,5", {"goal": "4"}, Jugs((3, 8, 5), 4, (0, 8, 0))),
        ("jugs:5, 3", {"goal": "(4, _)", "tap": True}, Jugs((5, 3), (4, None), (0, 0), tap=True)),
        ("jugs:5,3", {"goal": [0, None], "max_steps": 0}, Jugs((5, 3), (0, None), max_steps=0)),
        ("jugs:5,3", {"goal": 0}, Jugs((5, 3), 0)),
    ],
)
def test_specs_and_tables_say_the_same(spec, options, expected):
    assert parse_problem(spec, **options) == expected == from_table(to_table(expected))


def test_options_override_a_file(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        '\ufeffProblem = "jugs:5,3"\r\ngoal = 4\nmax-steps = 9\n'
    )
    assert parse_problem(path, tap=True) == Jugs((5, 3), 4, (0, 0), tap=True, max_steps=9)


def test_the_shipped_instances_are_problems():
    assert {type(parse_problem(path)) for path in INSTANCES} >= {Jugs, Golfers, Kirkman}


@given(
    st.lists(
        st.tuples(st.permutations(range(7)), st.permutations(range(4))), min_size=1, max_size=3
    ),
    st.booleans(),
)
def test_an_action_reads_back(generators, with_count):
    players, rounds = (tuple(map(tuple, side)) for side in zip(*generators, strict=True))
    action = Action(players, rounds if with_count else None)
    assert parse_action(str(action), 7, 2, most_rounds=5) == action


@given(st.data())
def test_the_quick_verifier_agrees_with_plain_search_and_with_the_full_one(data):
    everything = plain_search.schedules(3, 2, 3)
    rounds = [list(map(list, r)) for r in data.draw(st.sampled_from(sorted(everything)))]
    seat = st.tuples(st.integers(0, 2), st.integers(0, 1))
    r, (g, i), (h, j) = data.draw(st.tuples(st.integers(0, 2), seat, seat))
    if data.draw(st.booleans()):
        rounds[r][g][i], rounds[r][h][j] = rounds[r][h][j], rounds[r][g][i]
    else:
        rounds[r][g][i] = data.draw(st.integers(0, 7))
    changed = plain_search.image(rounds, [*range(1, 8), 0])
    assert is_solution(Golfers(3, 2, 3).rules, Schedule(changed)) == (changed in everything)
    assert puzzlesat.verify(Schedule(changed), "golfers:3-2-3").valid == (changed in everything)


@pytest.mark.parametrize(
    "call",
    [
        lambda: puzzlesat.solve(15),
        lambda: puzzlesat.Kirkman("15"),
        lambda: puzzlesat.Golfers(3, 3.0, 4),
        lambda: puzzlesat.Jugs(8, goal=4),
        lambda: puzzlesat.Jugs((8, 5, 3), goal="4,4,0"),
        lambda: puzzlesat.solve("kirkman:9", jobs="2"),
        lambda: puzzlesat.solve("kirkman:9", timeout="2"),
        lambda: puzzlesat.solve("kirkman:9", symmetry=3),
        lambda: puzzlesat.solve("kirkman:9", given=[[1, 2, 3]]),
        lambda: puzzlesat.solve("kirkman:9", names=range(9)),
        lambda: puzzlesat.enumerate("kirkman:9", limit=2.5),
    ],
)
def test_an_argument_of_the_wrong_type_is_an_input_error(call):
    with pytest.raises(puzzlesat.InputError):
        call()


def test_any_kind_of_integer_will_do():
    nine = type("Nine", (), {"__index__": lambda self: 9})()
    assert puzzlesat.Kirkman(nine) == puzzlesat.Kirkman(9)


_literals = st.integers(1, 5).flatmap(lambda v: st.sampled_from([v, -v]))
_models = st.lists(st.booleans(), max_size=5).map(
    lambda values: [v if value else -v for v, value in enumerate(values, 1)]
)


@given(st.lists(st.lists(_literals, max_size=4), max_size=3), st.lists(_models, max_size=3))
def test_a_batch_of_models_is_checked_as_each_would_be(clauses, models):
    whole = [{*model, *range(-5, -len(model))} for model in models]
    expected = all(true.intersection(clause) for true in whole for clause in clauses)
    assert all_satisfy(clauses, models) == expected
