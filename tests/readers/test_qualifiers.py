"""Words and marks beside a move or a player change neither unnoticed."""

import pytest

from readers.checking import assert_reads, broken, refusal, verified
from readers.examples import KIRKMAN_9, NAMES, named
from readers.layouts import joined

PUZZLE = {"problem": "jugs:3,5", "tap": True, "goal": 4}
PLAN = "Fill B\nPour B into A\nEmpty A\nPour B into A\nFill B\nPour B into A"


def written(rounds, end=""):
    rows = (" | ".join(joined(", ", group) for group in groups) for groups in rounds)
    return "\n".join(f"Round {number}: {row}{end}" for number, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("move", "changed", "line"),
    [
        ("Fill B", "Fill B with 4 litres", 1),
        ("Fill B", "Fill B halfway", 1),
        ("Pour B", "Pour half of B", 2),
        ("Empty A", "Do not empty A", 3),
        ("Empty A", "Empty A and B", 3),
    ],
)
def test_a_qualified_move_gets_no_verdict(move, changed, line):
    assert f"line {line} " in refusal(PLAN.replace(move, changed, 1), **PUZZLE)


def test_an_amount_in_words_is_checked():
    right, wrong = (PLAN.replace("Pour", f"Pour {n} litres from", 1) for n in ("three", "two"))
    assert verified(right, **PUZZLE).valid
    assert broken(verified(wrong, **PUZZLE))[0].startswith("illegal-move: move 2")


def test_the_mark_of_a_footnote_makes_no_new_player():
    text = written(named(KIRKMAN_9, NAMES["first names"]))
    assert "line 1 has 'Bo†', which may be 'Bo'" in refusal(text.replace("Bo", "Bo†", 1))


def test_a_statistic_after_numbers_is_no_player():
    assert_reads(written(KIRKMAN_9, " cost=0"), KIRKMAN_9)
