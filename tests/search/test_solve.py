from itertools import combinations, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, Golfers, Schedule
from puzzlesat.symmetry.action import parse_action
from puzzlesat.symmetry.counting import possible_fixed_rounds
from support import content

slow = pytest.mark.slow
HARD_TWELVE = "6-4-7 6-5-6 7-3-10 7-7-8 8-4-8 8-4-9 8-4-10 9-3-12 9-4-9 9-4-10 10-3-13 10-6-7"


def is_valid(answer):
    return answer.status == "sat" and puzzlesat.verify(answer.solution, answer.problem).valid


@pytest.mark.parametrize(
    "spec",
    [
        "kirkman:15",
        "kirkman:33",
        "golfers:7-7-8",
        "golfers:8-4-9",
        "golfers:20-2-39",
        "steiner:31",
        "sylvester:9",
    ],
)
def test_the_printed_action_fixes_the_solution_and_repeats_the_run(spec):
    answer = puzzlesat.solve(spec, jobs=1)
    assert is_valid(answer)
    action = parse_action(answer.symmetry, answer.problem.players, 1, 99)
    generators = [tuple(image + 1 for image in g) for g in action.players]
    assert plain_search.invariant([content(answer.solution)], generators)
    assert is_valid(puzzlesat.solve(spec, symmetry=answer.symmetry))
    assert puzzlesat.encode(spec, symmetry=answer.symmetry).clauses


def test_an_action_may_name_more_rounds_than_are_asked_for():
    longer = puzzlesat.solve("golfers:7-4-9", jobs=1)
    answer = puzzlesat.solve("golfers:7-4-8", symmetry=longer.symmetry)
    assert is_valid(answer)
    assert "first rounds of golfers:7-4-9" in answer.message


def test_a_longer_action_that_fails_says_nothing_about_the_shorter_problem():
    answer = puzzlesat.solve("golfers:4-3-3", symmetry="(1 2 3 4 5)(6 7 8 9 10)(r1 r2 r3 r4 r5)")
    assert (answer.status, answer.restricted_by) == ("unsat", ("symmetry",))
    assert "golfers:4-3-5" in answer.message


def test_the_same_seed_gives_the_same_answer():
    first, again = (puzzlesat.solve("golfers:6-4-7", jobs=1, seed=5) for _ in range(2))
    assert first == again
    assert len({puzzlesat.solve("kirkman:15", jobs=1, seed=seed).solution for seed in range(4)}) > 1


@pytest.mark.parametrize(
    "spec",
    [
        "golfers:4-3-5",
        pytest.param("golfers:5-4-6", marks=slow),
        "kirkman:14",
        "steiner:11",
        "golfers:3-4-2",
    ],
)
def test_impossible_designs(spec):
    answer = puzzlesat.solve(spec)
    assert (answer.status, answer.restricted_by) == ("unsat", ())


def test_no_solution_under_a_group_is_reported_as_exactly_that():
    answer = puzzlesat.solve("kirkman:9", symmetry="cyclic:5")
    assert (answer.status, answer.restricted_by) == ("unsat", ("symmetry",))
    assert "with the prescribed symmetry" in answer.message


def test_running_out_of_actions_is_unknown():
    # The limit leaves room for symmetric formulas, but not for the unrestricted one.
    answer = puzzlesat.solve("golfers:4-3-5", max_clauses=3000)
    assert answer.status == "unknown"
    assert {action.outcome for action in answer.actions} == {"refuted"}


@pytest.mark.parametrize(
    ("spec", "rounds", "bound"),
    [("golfers:4-3", 4, 5), ("golfers:5-3", 7, 7), ("golfers:2-3", 1, 1)],
)
def test_the_most_rounds(spec, rounds, bound):
    answer = puzzlesat.solve(spec)
    assert is_valid(answer)
    assert (len(answer.solution.rounds), answer.bound, answer.optimal) == (rounds, bound, True)


def test_the_most_rounds_after_a_timeout_are_an_answer_but_not_optimal():
    answer = puzzlesat.solve("golfers:7-5", timeout=2)
    assert is_valid(answer)
    assert (answer.bound, answer.optimal) == (8, False)


def test_given_rounds_stay_first_with_their_names():
    played = Schedule(((("e", "f"), ("a", "d"), ("b", "c")), (("a", "b"), ("c", "e"), ("d", "f"))))
    for spec in ("golfers:3-2-5", "golfers:3-2"):
        answer = puzzlesat.solve(spec, given=played)
        assert is_valid(answer)
        assert answer.solution.rounds[:2] == tuple(tuple(sorted(r)) for r in played.rounds)


def test_one_given_round_does_not_make_a_hard_schedule_harder():
    first = tuple(tuple(range(g, 33, 8)) for g in range(1, 9))
    answer = puzzlesat.solve("golfers:8-4-9", given=Schedule((first,)))
    assert is_valid(answer)
    assert answer.solution.rounds[0] == first


def test_given_rounds_that_cannot_be_completed():
    # Three rounds that join odd to even players leave two triangles.
    played = Schedule(
        (((1, 2), (3, 4), (5, 6)), ((1, 4), (3, 6), (2, 5)), ((1, 6), (2, 3), (4, 5)))
    )
    answer = puzzlesat.solve("golfers:3-2-4", given=played)
    assert (answer.status, answer.restricted_by) == ("unsat", ("given",))
    assert len(puzzlesat.solve("golfers:3-2", given=played).solution.rounds) == 3
    repeated = puzzlesat.solve("golfers:3-2-4", given=Schedule(played.rounds[:1] * 2))
    assert "1 and 2 already meet twice" in repeated.message


@given(st.sets(st.sampled_from(list(combinations(range(1, 7), 2))), min_size=1))
@example(set(product((1, 2, 3), (4, 5, 6))))  # fits 3 rounds and 5, but not 4
@pytest.mark.slow
def test_given_blocks_without_a_round_count(pairs):
    answer = puzzlesat.solve("golfers:3-2", given=BlockSystem(tuple(sorted(pairs))))
    assert (len(answer.solution.rounds), answer.optimal) == (5, True)
    assert f"{len(pairs)} given block" in answer.message


def test_given_blocks_that_fit_no_number_of_rounds():
    pasch = BlockSystem(((1, 2, 3), (1, 4, 5), (2, 4, 6), (3, 5, 6)))
    answer = puzzlesat.solve("golfers:3-3", given=pasch)
    assert (answer.status, answer.restricted_by) == ("unsat", ("given",))


def test_a_block_that_is_given_twice_is_refused():
    with pytest.raises(puzzlesat.InputError, match="1, 2, 3 more than once"):
        puzzlesat.solve("steiner:7", given=BlockSystem(((1, 2, 3), (3, 2, 1))))


@pytest.mark.parametrize(
    "sizes",
    [
        (3, 2, 5),
        (3, 2, 3),
        (4, 2, 7),
        (3, 3, 4),
        (3, 3, 2),
        pytest.param((4, 3, 4), marks=slow),
        pytest.param((4, 4, 3), marks=slow),
        pytest.param((4, 4, 5), marks=slow),
        pytest.param((5, 3, 7), marks=slow),
    ],
)
@pytest.mark.sweep
def test_counting_never_drops_an_action_that_has_a_solution(sizes):
    problem, dropped = Golfers(*sizes), 0
    players, rounds = problem.players, problem.rounds

    def cycles(prime, moved, prefix):
        starts = range(1, moved + 1, prime)
        return "".join(f"({' '.join(f'{prefix}{s + i}' for i in range(prime))})" for s in starts)

    for prime in (2, 3, 5, 7):
        for moved in range(prime, players + 1, prime):
            allowed = possible_fixed_rounds(problem.rules, prime, players - moved)
            for fixed_rounds in set(range(rounds % prime, rounds + 1, prime)) - allowed:
                on_rounds = cycles(prime, rounds - fixed_rounds, "r") or "(r1)"
                answer = puzzlesat.solve(problem, symmetry=cycles(prime, moved, "") + on_rounds)
                assert answer.status == "unsat"
                dropped += 1
    assert dropped


@slow
@pytest.mark.parametrize(
    "spec",
    [f"golfers:{sizes}" for sizes in HARD_TWELVE.split()]
    + [f"kirkman:{v}" for v in range(3, 64, 6)]
    + ["sylvester:15"],
)
def test_hard_designs(spec):
    assert is_valid(puzzlesat.solve(spec))
