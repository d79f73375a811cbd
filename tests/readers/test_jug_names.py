"""Every jug's name in every phrasing: a plan reads as it was meant, or is refused."""

from contextlib import nullcontext, suppress

import pytest

from puzzlesat import InputError
from puzzlesat.problems.jugs import Jugs, Move, jug_name
from puzzlesat.verifier.jugs import after
from readers.checking import refusal, verified

NAMINGS = {
    "A": jug_name,
    "a": lambda jug: jug_name(jug).lower(),
    "jug a": lambda jug: f"jug {jug_name(jug).lower()}",
    "JugA": lambda jug: f"Jug{jug_name(jug)}",
    "J 1": lambda jug: f"J {jug + 1}",
}
# A fill, an emptying and a pour, from the source s to the target t.
READ = [
    ("fill {t}", "empty {s}", "pour {s} into {t}"),
    ("{t} is filled", "{s} is emptied", "{s} is poured into {t}"),
    ("I fill {t}", "I empty {s}", "I pour {s} into {t} as far as I can"),
    ("fill({t})", "empty({s})", "pour({s},{t})"),
    ("fill_{t}", "empty_{s}", "pour_{s}_{t}"),
    ("fill {t}", "empty {s}", "{s}->{t}"),
    ("fill {t}", "empty {s}", "{s} to {t}"),
    ("{n} fill {t}", "{n} empty {s}", "{n} {s} -> {t}"),
    ("fill {t} slowly", "empty {s} slowly", "Pour {amount}  L from {s} into {t}"),
    ("fill {t}: {t}={T}", "empty {s}: {s}={S}", "pour {s} into {t}: {s}={S} {t}={T}"),
]
RUN_TOGETHER = ("fill {t}", "empty {s}", "{s}{t}")
# Each of these is also a word, a unit, a prefix or a pour.
JUGS = [(3, "B"), (5, "E"), (7, "G"), (10, "I"), (10, "J"), (12, "L"), (20, "S"), (20, "T")]
JUGS += [(30, "AB"), (60, "AS")]
TEN = "jugs:8,1,1,1,1,1,1,1,5,3"


def plans(count, name, naming, phrasing):
    """The jug is in the first line and the last, where a lost move is hardest to notice."""
    jug = [*map(jug_name, range(count))].index(name)
    there, back, fill, empty = Move(0, jug), Move(jug, 0), Move(None, jug), Move(jug, None)
    for level, moves in (0, (fill, back, empty)), (2, (there, Move(None, 0), empty, there)):
        jugs = Jugs((2, *[3] * (count - 1)), start=(level, *[0] * (count - 1)), tap=True)
        states, lines = [jugs.start], []
        for number, move in enumerate(moves, 1):
            states.append(state := after(jugs, states[-1], move))
            s, t = move.source or 0, move.target or 0
            words = phrasing[0 if move.source is None else 1 if move.target is None else 2]
            levels = {"S": state[s], "T": state[t], "amount": state[t] - states[-2][t]}
            lines.append(words.format(n=number, s=naming(s), t=naming(t), **levels))
        yield jugs, "\n".join(lines), tuple(states)


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize(("count", "name"), JUGS)
def test_a_name_reads_in_every_phrasing(count, name, naming):
    for phrasing in READ:
        for jugs, text, states in plans(count, name, NAMINGS[naming], phrasing):
            report = verified(text, jugs)
            assert (report.solution.states, report.violations) == (states, ()), text


@pytest.mark.parametrize("naming", ["A", "a"])
@pytest.mark.parametrize(("count", "name"), JUGS)
def test_a_pair_of_letters_among_other_moves_is_never_lost(count, name, naming):
    for jugs, text, states in plans(count, name, NAMINGS[naming], RUN_TOGETHER):
        with suppress(InputError) if count > 4 else nullcontext():
            assert verified(text, jugs).solution.states == states, text


@pytest.mark.parametrize(
    ("text", "count", "line"),
    [
        ("fill q\nfill a", 3, 1),
        ("fill red\n\nMy plan\nfill A", 3, 1),
        ("red is filled\nA is filled", 3, 1),
        ("fill A\nshift C", 3, 2),
        ("fill A\nAE", 5, 2),
        ("fill A\nAE\nAE\nfill B", 5, 2),
        ("fill A\nAC", 30, 2),
    ],
)
def test_a_move_that_cannot_be_read_is_refused_wherever_it_stands(text, count, line):
    assert f"line {line} " in refusal(text, Jugs((3,) * count, tap=True))


def test_the_other_names_tell_whether_j_is_a_jug():
    assert verified("J 1 -> J 2", TEN).solution.moves == (Move(0, 1),)
    assert verified("pour A into J\nJ 3", TEN).solution.moves == (Move(0, 9),)
    assert "may be jug 1, or the level of jug J" in refusal("fill J 3", TEN, tap=True)


def test_a_pour_between_numbers_is_not_from_t_to_o():
    assert verified("1 to 2\n2 to 3", Jugs((3,) * 20)).solution.moves == (Move(0, 1), Move(1, 2))


def test_a_level_before_jug_g_is_no_gallon():
    report = verified("A=0 B=0 C=0 D=0 E=0 F=0 G=3", Jugs((3,) * 7))
    assert report.solution.states[-1] == (0, 0, 0, 0, 0, 0, 3)


def test_the_levels_of_numbered_jugs_are_checked():
    jugs = Jugs((2, 3, 4), start=(2, 0, 0))
    assert verified("pour 1 into 2: 1=0 2=2\npour 2 into 1: 2=0 1=2", jugs).valid
    assert not verified("pour 1 into 2: 1=2 2=0", jugs).valid
