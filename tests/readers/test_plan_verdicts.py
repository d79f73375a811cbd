"""Jug plans that invite a wrong verdict: each gets the right one, or a refusal."""

from contextlib import suppress

import pytest

from puzzlesat import InputError
from readers.checking import broken, is_never_valid, refusal, verified
from readers.plan_layouts import PUZZLE, STATES

MOVES = ["fill B", "pour B A", "empty A", "pour B A", "fill B", "pour B A"]


def plan(line, moves=MOVES):
    steps = zip(moves, STATES, STATES[1:], strict=False)
    return "\n".join(line.format(*new, move=move, old=old, new=new) for move, old, new in steps)


@pytest.mark.parametrize(
    "text",
    [
        "a before,b before,a after,b after\n" + plan("{old[0]},{old[1]},{0},{1}"),
        plan("{0} {1}").replace("4", "4*"),
        plan("{move}", ["fill 5", "pour 5", "empty 3", "pour 5", "fill 5", "pour 5"]),
        plan("{move}").replace("pour B A", "B -> A (that is, pour the 5 litre can into A)", 1),
        plan("{old} --{move}--> {new}", [move.title().replace(" ", "") for move in MOVES]),
        plan("{move}: A={0}"),
        plan("{move}, leaving {1} litres in the big jug"),
        plan("（{0}，{1}）"),
        plan("{move}")
        .replace("fill B", "The 5 l jug is filled.")
        .replace("empty A", "A is emptied"),
        plan("{move} [{0}|{1}]", ["tap -> B", "B -> A", "A -> sink", "B -> A", "tap -> B", "B>A"]),
        plan("{move}").replace("pour B A", "B>A  # pour from B into A", 1),
        plan("{move}").replace("fill B", "Fill a 5-litre jug").replace("empty", "Dump water in"),
    ],
)
def test_plans_in_further_forms(text):
    report = verified(text, **PUZZLE)
    assert (list(report.solution.states), report.violations) == (STATES, ())


@pytest.mark.parametrize(
    "text",
    [
        "fill A: A=1",
        "fill A\nNow A has 2 litres.",
        "fill B\npour B A\nemtpy A",
        "fil B\nfill A",
        "fill B\npour B into",
        "(0, 0) FillB (0, 5)\n(0, 5) PourAB (3, 2)",
        "(0, 0) -> (0, 5)\n(3, 5) -> (0, 5)",
        "fill (0, 5)\nempty (3, 2)",
        "(0, 0) (0, 5) (3,",
    ],
)
def test_a_slip_in_a_plan_is_never_valid(text):
    assert is_never_valid(text, "jugs:3,5", tap=True)


@pytest.mark.parametrize("text", ["fill B\npour B A (1 litre)", "fill B\nfill A with 1 litre"])
def test_a_number_that_its_step_does_not_explain(text):
    assert "line 2 has a" in refusal(text, "jugs:3,5", tap=True)


def test_the_jugs_of_a_pour_before_its_state():
    report = verified("(0, 1), [3, 5, 0]\n(1, 2), [3, 2, 3]", "jugs:8,5,3")
    assert (report.valid, report.solution.states[-1]) == (True, (3, 2, 3))


def test_states_that_stand_in_comments_are_checked():
    text = plan("{move}\n> {new}")
    assert verified(text, **PUZZLE).valid
    assert not verified(text.replace("(2, 0)", "(1, 0)"), **PUZZLE).valid


def test_an_amount_before_the_jugs_is_checked():
    text = "Decant 5 litres from A to B\nDecant {} litres from B to C"
    assert verified(text.format(3), "jugs:8,5,3").valid
    assert broken(verified(text.format(2), "jugs:8,5,3"))[0].startswith("illegal-move: move 2")


def test_a_move_in_unknown_words_must_name_a_jug_that_changes():
    text = "Napełnij {} (0, 5)\nPrzelej B do A (3, 2)"
    assert verified(text.format("B"), "jugs:3,5", tap=True).valid
    assert "line 1 names only jugs" in refusal(text.format("A"), "jugs:3,5", tap=True)


def test_a_short_pour_among_moves_in_words():
    assert verified("fill B\nBA", "jugs:3,5", tap=True, goal=2).valid


TWO_MOVES = "Fill B\nPour B into A"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Fill B\nJugs: (0, 5)\nPour B into A\nJugs: (3, {})", 2, 1),
        (TWO_MOVES + "\nFinal state of the jugs: (3, {})", 2, 1),
        (TWO_MOVES + "\nAfter 2 steps, A=3 and B={}", 2, 1),
        (TWO_MOVES + "\nResult: 3 {}", 2, 1),
        (TWO_MOVES + "\n{}", "Both jugs hold water", "Empty both jugs"),
        ("{}\n2. Fill B\n3. Pour B into A", "Two jugs", "1. Fill both jugs"),
        ("step,action,amount\n1,Fill B,5\n2,Pour B into A,{}", 3, 2),
        ("step,action,amount,A,B\n1,Fill B,5L,0,5\n2,Pour B into A,{}L,3,2", 3, 9),
        ("from,to,litres\ntap,B,5\nB,A,{}\nA,drain,3", 3, 2),
        ("action,from,to,B\nfill,,B,5\npour,B,A,{}", 2, 1),
        ("Fill B (0, 5)\nPour B -> A (moved {}) (3, 2)", 3, 2),
        ("Fill B ({} litres)\nPour B into A", 5, 3),
        ("Fill B\nPour B ({} l) into A", 5, 9),
        ("Start by filling B with {} litres.\nPour B into A.", 5, 4),
        (TWO_MOVES + ". {} litres are left in B.", 2, 3),
        (TWO_MOVES + ", leaving {} litres", 2, 5),
        (TWO_MOVES + ". B ends up with {} litres", 2, 3),
        (TWO_MOVES + " (A is now {})", "full", "empty"),
        ("Fill B, pour B into A, {} A", "empty", "emtpy"),
        ('{{"start": [{}, 0], "moves": ["Fill B", "Pour B into A"]}}', 0, 3),
        ('{{"moves": ["Fill B", "Pour B into A"], "final_state": [{}, 2]}}', 3, 1),
        ("Solution path:\n(0, 0)\n(0, 5)\n({}, 2)\nTotal steps: 2", 3, 2),
        ("(0, 0) -> (0, 5) : Fill B\n(0, 5) -> (3, 2) : Pour {}", "B into A", "A into B"),
        ("Fill B\nB -> A: {}", 3, 9),
        ("Fill B\nB to A ({} l)  3 2", 3, 9),
        ("A* search\n?- solve(0,0).\nFill B: (0,5)\nPour B into A: ({},2)", 3, 2),
        ("$ go run main.go\nFill B [0 5]\nPour B A [{} 2]\nCPU times: 0 s, total: 9 s", 3, 2),
        ("Fill B\nPour B into A\nEmpty A\nPour B {}", "into A", "i"),
        ("Fill B\n{} B into A", "Decant", "Puor"),
        ("Water jug\n0 0\n0 5\n{} 2\nsteps 2", 3, 2),
        ("Fill B: A=0, B=5\nPour B into A: A=3, B={}", 2, ""),
        ("Goal 2, start ({}, 0)\n" + TWO_MOVES, 0, 3),
        ("Fill B\nTo reach the goal: {}", "B -> A", "A -> B"),
        ("Initial capacities: (3, 5)\nFill {}\nPour B into A", "B", "A"),
        ("Fill B\nPour {} litres into A from B", 3, 5),
        ("Fill B\nPour {}L of B into A", 3, 5),
        ("Fill the {}-litre jug.\nUse it to fill the 3-litre jug.", 5, 3),
    ],
)
def test_all_that_a_plan_states_is_checked(text, right, wrong):
    assert verified(text.format(right), "jugs:3,5", tap=True, goal=2).valid
    with suppress(InputError):
        assert not verified(text.format(wrong), "jugs:3,5", tap=True, goal=2).valid
