"""Jug plans in many notations: each reads as the same states, and a slip in it is noticed."""

from functools import partial
from itertools import accumulate

import pytest

import puzzlesat
from puzzlesat.formats.writers import render
from puzzlesat.problems.jugs import Jugs, Move
from puzzlesat.problems.solutions import Plan
from puzzlesat.verifier.jugs import after
from readers.checking import refusal, verified
from readers.plan_layouts import MOVES, NOTATIONS, PUZZLE, STATES
from support import READ_BACK


@pytest.mark.parametrize("notation", NOTATIONS)
def test_notation(notation):
    write = NOTATIONS[notation]
    text = write(STATES, MOVES)
    report = verified(text, **PUZZLE)
    assert (list(report.solution.states), report.violations) == (STATES, ())
    wrong_level = write([*STATES[:3], (1, 2), *STATES[4:]], MOVES)
    wrong_move = write(STATES, [MOVES[0], (0, 1), *MOVES[2:]])
    for slip in {wrong_level, wrong_move} - {text}:
        assert "illegal-move" in {
            violation.rule for violation in verified(slip, **PUZZLE).violations
        }


@pytest.mark.parametrize("format", READ_BACK)
def test_our_plans_read_back(format):
    plan = puzzlesat.solve("jugs:8,5,3", goal="4,4,0").solution
    assert verified(render(plan, format), "jugs:8,5,3", goal="4,4,0").solution == plan


@pytest.mark.parametrize("format", [*READ_BACK, "moves"])
@pytest.mark.parametrize("count", [9, 10, 64])
def test_every_jug_has_a_name_that_reads_back(count, format):
    """I is also a pronoun, J short for a jug, L a litre and AB a pour."""
    moves = [Move(None, 0), *(Move(jug - 1, jug) for jug in range(1, count))]
    moves += [move for jug in range(1, count - 1) for move in (Move(None, jug), Move(jug, None))]
    jugs = Jugs((3,) * count, tap=True)
    states = tuple(accumulate(moves, partial(after, jugs), initial=jugs.start))
    plan = Plan(states, tuple(moves))
    text = "\n".join(map(str, moves)) if format == "moves" else render(plan, format)
    report = verified(text, jugs)
    assert (report.solution, report.violations) == (plan, ())


def test_late_names_are_jugs_only_where_the_puzzle_has_them():
    assert "names a jug 'J' that" in refusal("pour A into J", "jugs:8,5,3")
    ten = "jugs:8,1,1,1,1,1,1,1,5,3"
    assert not verified("pour A into J", "jugs:8,5,1,1,1,1,1,1,1,3", goal="3,5" + ",0" * 8).valid
    for text in ("I pour A into I\nI pour I into J", "pour jug A to jug I\nI -> J"):
        assert verified(text, ten).solution.states[-1] == (3, 0, 0, 0, 0, 0, 0, 0, 2, 3)


def test_pairs_are_pours_when_states_are_longer():
    report = verified("[(0, 1), (1, 2)]", "jugs:8,5,3")
    assert report.solution.states == ((8, 0, 0), (3, 5, 0), (3, 2, 3))
    assert report.read_as == "2 moves, jugs numbered from 0, start not given"


@pytest.mark.parametrize("text", ["AB BC", "Moves: ab, bc", "1. AB (3, 5, 0)\n2. BC (3, 2, 3)"])
def test_two_letters_are_a_pour(text):
    report = verified(text, "jugs:8,5,3")
    assert (report.solution.states, report.violations) == (((8, 0, 0), (3, 5, 0), (3, 2, 3)), ())
    assert not verified(text.upper().replace("BC", "CB"), "jugs:8,5,3").valid


def test_capacities_in_a_title_are_no_state():
    assert verified("Water jugs (3, 5)\nfill B (0, 5)", "jugs:3,5", tap=True).valid


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("(3, ?)", "may be a step, but cannot be read as one"),
        ("(3, 2, 1)", "may be a step, but cannot be read as one"),
        ("shake well", "may be a step, but cannot be read as one"),
        ("fill Q", "names a jug 'Q' that jugs:3,5 does not have"),
    ],
)
def test_a_damaged_step_is_never_dropped(line, fault):
    text = f"(0, 0)\n(0, 5)\n{line}\n(3, 2)"
    assert f"line 3 {fault}: {line!r}" in refusal(text, "jugs:3,5", tap=True)
    assert verified(text, "jugs:3,5", tap=True, lines="1-2,4").valid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nothing to see here.", "found neither moves nor states"),
        ("(8, 0, 0)\n(3, 5, 0)", "its states have 3 levels, but there are 2 jugs"),
        ("fill A\n" * 80_000, "limit of 500,000 characters"),
    ],
    ids=["prose", "other jugs", "too long"],
)
def test_refusals_name_the_cause(text, cause):
    assert cause in refusal(text, **PUZZLE)
