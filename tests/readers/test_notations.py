"""Single files in the notations of particular tools, and the choice between readings."""

import json

import pytest

from readers.checking import assert_reads, held, is_never_valid, refusal, verified
from readers.examples import FANO, KIRKMAN_9, SYLVESTER_9, named, unordered
from readers.layouts import SCHEDULE_LAYOUTS, WEEK_LAYOUTS, joined, seats

PAIRS = [[(1, 2), (3, 4)], [(1, 3), (2, 4)], [(1, 4), (2, 3)]]
TWO_ROUNDS = KIRKMAN_9[:2]
PEOPLE = named(PAIRS, ["Ann", "Bo", "Cy", "Di"])
WEEK = SCHEDULE_LAYOUTS["pipes"](KIRKMAN_9)


def each_seat(pattern, separator="\n"):
    return separator.join(pattern.format(r=r, g=g, p=p) for r, g, p in seats(KIRKMAN_9))


NOTATIONS = {
    "minizinc ranges": ("x = [| 1..3, 4..6, 7..9\n | {1,4,7}, {2,5,8}, {3,6,9} |];", TWO_ROUNDS),
    "minizinc output": ("1..3 4..6 7..9\n{1,4,7} {2,5,8} {3,6,9}\n----------\n", TWO_ROUNDS),
    "minizinc array3d": ("x = array3d(1..3, 1..2, 1..2, [1,2,3,4,1,3,2,4,1,4,2,3]);", PAIRS),
    "minizinc by player": ("x = [| 1, 1, 1 | 1, 2, 2 | 2, 1, 2 | 2, 2, 1 |];", PAIRS),
    "minizinc json": (
        '{"s": [[{"set": [[1,2]]}, {"set": [[3,4]]}], [{"set": [1,3]}, {"set": [2,4]}]]}',
        PAIRS[:2],
    ),
    "julia slices": ("[:, :, 1] =\n 1  2\n 3  4\n\n[:, :, 2] =\n 1  3\n 2  4\n", PAIRS[:2]),
    "r slices": (", , 1\n\n[1,] 1 2\n[2,] 3 4\n\n, , 2\n\n[1,] 1 3\n[2,] 2 4\n", PAIRS[:2]),
    "indexed heads": ("  P[0]  P[1]\nW[0]: 1-2  3-4\nW[1]: 1-3  2-4\nW[2]: 1-4  2-3", PAIRS),
    "a call for each round": ("day(1, [[1,2],[3,4]]).\nday(2, [[1,3],[2,4]]).", PAIRS[:2]),
    "constructors": ("[[Set {1,2}, Set {3,4}], [Set {1,3}, Set {2,4}]]", PAIRS[:2]),
    "numpy repr": ("array([[[1, 2],\n [3, 4]],\n\n [[1, 3],\n [2, 4]]], dtype=int8)", PAIRS[:2]),
    "sage certificate": (f"sage: D.is_resolvable(True)\n(True,\n {KIRKMAN_9})", KIRKMAN_9),
    "sage points": (
        str(named(KIRKMAN_9, [(x, y) for x in range(3) for y in range(3)])),
        named(KIRKMAN_9, [f"({x}, {y})" for x in range(3) for y in range(3)]),
    ),
    "magma": ("{@ " + joined(", ", map(set, FANO)) + " @}", FANO),
    "in comments": (
        "".join(f"% {line}\n" for line in json.dumps(PAIRS, indent=1).split("\n")),
        PAIRS,
    ),
    "yaml keys": ("week1:\n- - 1\n  - 2\n- - 3\n  - 4\nweek2:\n- [1, 3]\n- [2, 4]\n", PAIRS[:2]),
    "latex sets": ("$\\{1,2\\}, \\{3,4\\}$ \\\\\n$\\{1,3\\}, \\{2,4\\}$", PAIRS[:2]),
    "sizes first": ("7 7\n" + "\n".join(joined(" ", block) for block in FANO), FANO),
    "handbook columns": ("1234567\n2345671\n4567123\n", FANO),
    "incidence": (
        "\n".join(joined(" ", [int(p in block) for block in FANO]) for p in range(1, 8)),
        FANO,
    ),
    "atoms": (each_seat("plays({p},{r},{g})", " "), KIRKMAN_9),
    "an atom for each group": (
        " ".join(f"row({r},{joined(',', g)})" for r, gs in enumerate(KIRKMAN_9) for g in gs),
        KIRKMAN_9,
    ),
    "variables": (each_seat("x[{p},{r},{g}] = 1") + "\nx[1,1,2] = 0", KIRKMAN_9),
    "a name a line": (
        "Round 1\nTable 1\n- Ann\n- Bo\nTable 2\n- Cy\n- Di\n"
        "Round 2\nTable 1\n- Ann\n- Cy\nTable 2\n- Bo\n- Di\n",
        PEOPLE[:2],
    ),
    "a column for each group": (
        "Round 1,\nTable 1,Table 2\nAnn,Cy\nBo,Di\n,\nRound 2,\nTable 1,Table 2\nAnn,Bo\nCy,Di\n",
        PEOPLE[:2],
    ),
    "fixtures": (
        "Date,Home,Away,Result\n1/5/2024,Ann,Bo,1-0\n1/5/2024,Cy,Di,2-2\n"
        "8/5/2024,Ann,Cy,0-0\n8/5/2024,Bo,Di,3-1\n",
        PEOPLE[:2],
    ),
    "opponents": ("Team,Week 1,Week 2\nAnn,Bo,Cy\nBo,Ann,Di\nCy,Di,Ann\nDi,Cy,Bo\n", PEOPLE[:2]),
    "cross table": (",Ann,Bo,Cy,Di\nAnn,-,1,2,3\nBo,1,-,3,2\nCy,2,3,-,1\nDi,3,2,1,-\n", PEOPLE),
    "names last": ("Round 1,Round 2,Name\n1,1,Ann\n1,2,Bo\n2,1,Cy\n2,2,Di\n", PEOPLE[:2]),
    "starred games": ("Round 1:  1-2 *  3-4\nRound 2:  * 1-3  2-4\n", PAIRS[:2]),
    "byes": (
        "Round 1: 1-2 3-4 (5 sits out)\nRound 2: 1-3 2-5 (4 sits out)",
        [[(1, 2), (3, 4), (5,)], [(1, 3), (2, 5), (4,)]],
    ),
    "dated headings": (
        "Week 1 (May 4)\nAnn v Bo\nCy v Di\nWeek 2 (May 11)\nAnn v Cy\nBo v Di\n",
        PEOPLE[:2],
    ),
    "meeting counts below": (
        WEEK + "\n\nMeetings:\n0 1 1 1 1 1 1 1 1\n1 0 1 1 1 1 1 1 1",
        KIRKMAN_9,
    ),
    "wide digits": ("１-２ ３-４\n1-3 2-4\n", PAIRS[:2]),
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_notation(notation):
    assert_reads(*NOTATIONS[notation])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_line_ends_and_encodings_make_no_difference(ending, encoding):
    text = ending.join(["Zoë, Bo | Cy, Léa", "Zoë, Cy | Bo, Léa"])
    assert_reads(text.encode(encoding), named(PAIRS[:2], ["Zoë", "Bo", "Cy", "Léa"]))


@pytest.mark.parametrize("layout", ["spaces and pipes", "a group a line", "dashes", "parentheses"])
@pytest.mark.parametrize("title", ["9 golfers, 3 groups, 4 rounds", "g=3 s=3 w=4", "2024-05-04"])
def test_numbers_in_a_title_or_a_footer_are_no_players(title, layout):
    text = SCHEDULE_LAYOUTS[layout](KIRKMAN_9)
    assert_reads(f"{title}\n{text}", KIRKMAN_9)
    assert_reads(f"{text}\n{title}", KIRKMAN_9)


def test_composed_and_decomposed_accents_are_one_name():
    assert verified("Zoë, Bo | Cy, Di\nZoe\u0308, Cy | Bo, Di").valid


def test_the_report_says_how_it_read_and_what_it_skipped():
    report = verified(
        "Spring draw\nName,Round 1,Round 2,Notes\nA,1,1,new\nB,1,2,\nC,2,1,\nD,2,2,ill"
    )
    assert report.read_as == "2 rounds with a row for each player, 4 players"
    assert report.notes[1:] == ("skipped the column 'Notes'", "skipped line 1: 'Spring draw'")


def test_fields_decide_the_meaning_of_records():
    text = each_seat("{r} q {g} {p}")
    assert_reads(text, KIRKMAN_9, fields="round,_,group,player")
    assert not verified(text, fields="group,_,round,player").valid
    assert "no records of 3 fields" in refusal(text, fields="round,group,player")
    assert "unknown field 'colour'" in refusal(text, fields="colour,player")


def test_the_sizes_of_a_problem_cut_unbroken_rows():
    text = "\n".join(joined(" ", sum(groups, ())) for groups in KIRKMAN_9)
    assert "give the sizes with --as" in refusal(text)
    assert_reads(text, KIRKMAN_9, "golfers:3-3-4")


def test_two_readings_with_different_verdicts_are_both_named():
    text = f"{WEEK}\n\n{SCHEDULE_LAYOUTS['pipes'](named(KIRKMAN_9, [2, 1, 3, 4, 5, 6, 7, 8, 9]))}"
    message = refusal(text)
    assert "valid as 2 solutions" in message
    assert "invalid as 2 weeks" in message
    assert verified(text, layout="solutions").valid
    assert {v.rule for v in verified(text, layout="weeks").violations} == {"repeated-group"}


def test_an_unknown_layout_gets_a_suggestion():
    assert "did you mean columns" in refusal(WEEK, layout="colums")


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    "row", ["Day 9: ???", "Day 9: 1, 5", "Day 9:", "#REF! #REF! #REF!", "...", "1, 5, 9 | 2, 6"]
)
def test_a_damaged_row_is_never_dropped(row, place):
    rows = WEEK.split("\n")
    rows.insert(place, row)
    assert is_never_valid("\n".join(rows))


@pytest.mark.parametrize("row", ["ANN, BO | CY, DI", "Ann Bo Cy Di", "Ann, Bo, Cy and so on"])
def test_a_round_that_is_written_differently_is_not_taken_for_a_title(row):
    rows = ["Ann, Cy | Bo, Ed | Di, Jo", "Ann, Di | Bo, Jo | Cy, Ed", "Ann, Ed | Bo, Di | Cy, Jo"]
    assert verified("\n".join(rows)).valid
    assert is_never_valid("\n".join([row, *rows]))
    assert is_never_valid("\n".join([*rows, row]))


def test_a_damaged_record_is_named_with_its_line():
    text = SCHEDULE_LAYOUTS["seat_records in csv"](KIRKMAN_9).replace("2,1,4", "2,,4")
    assert "line 12 " in refusal(text)
    assert "line 2 " in refusal(
        "round,group,player\n,1,Ann\n1,1,Bo\n2,1,Ann\n2,1,Bo\n3,1,Ann\n3,1,Bo"
    )


def test_a_repeated_week_is_read_and_then_reported():
    weeks = [*SYLVESTER_9[:6], SYLVESTER_9[0]]
    report = verified(WEEK_LAYOUTS["weekdays"](weeks))
    assert held(report) == unordered(weeks)
    assert len(report.violations) == 12


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "is not text"),
        (
            "It was the best of times, it was the worst of times,\nit was the age.",
            "found no rounds",
        ),
        ("name,age,city\nAnn,31,Oslo\nBo,42,Rome\nCy,27,Oslo\n", "found no rounds"),
        ("def f(a, b):\n    return g(a, b) + h(c, d)\n", "found no rounds"),
        ('{"rounds": []}', "found no rounds"),
        ('{"status": "unsat", "solution": null}', "reports no solution"),
        ("[[[1, 2], [3, 4]],\n [[1, 3], [2, 4", "bracket [ on line 2 is never closed"),
        ("[[[1, 2], [3, 4]], [[1, 3], 2, 4]]", "brackets are uneven"),
        ('{"day 1": [[1, 2]], "day 1": [[1, 2]]}', "'day 1' is given twice"),
        ("fill B\npour B A\nempty A\n", "looks like a jug plan"),
        ("[" * 33 + "1" + "]" * 33, "limit of 32"),
        ("(" * 100_000, "limit of 32"),
        ("- " * 40 + "1", "limit of 32"),
        ("[[1..9999999]]", "limit of 5,000 players"),
        (json.dumps([[[n, n + 1] for n in range(0, 5002, 2)]]), "limit of 5,000"),
        (json.dumps([[list(range(2400)), list(range(2400, 4800))]]), "limit of 5,000,000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_cause(text, cause):
    assert cause in refusal(text)


def test_a_file_past_the_size_limit_is_refused():
    assert "limit of 50,000,000 bytes" in refusal(b"1" * 50_000_001)
