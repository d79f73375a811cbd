"""Whatever we print reads back, under any names; and what `--given` and `--names` read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlesat import BlockSystem, InputError, LargeSet, Schedule
from puzzlesat.formats.readers import read_design, read_roster
from puzzlesat.formats.writers import closing, opening, render, render_numbered
from puzzlesat.problems.solutions import renamed
from readers.checking import saved, verified
from readers.examples import FANO, KIRKMAN_9, SYLVESTER_9, round_robin
from support import READ_BACK


def frozen(nested):
    return tuple(map(frozen, nested)) if isinstance(nested, list | tuple) else nested


DESIGNS = [
    Schedule(frozen(KIRKMAN_9)),
    Schedule(frozen(KIRKMAN_9[:1])),
    Schedule(frozen(round_robin(4))),
    BlockSystem(frozen(FANO)),
    LargeSet(frozen(SYLVESTER_9)),
]
AWKWARD = [
    *("=1+1", "'=x", "-", "@me", "O'Neil", "Smith, Jo", 'Jo "JJ" Ng', "A|B", "a\\b", "李明", "😀"),
    *("None", "Round 1", "Ann and Bo", "<table>", "**b**", "{z", "1..3", "f(1,2,3)", "# hi", "007"),
    *("pour A into B", "player", "a: b", "محمد"),
]


@pytest.mark.parametrize("format", READ_BACK)
@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: type(design).__name__)
def test_numbered_players_read_back(design, format):
    assert verified(render(design, format)).solution == design


@pytest.mark.parametrize("format", READ_BACK)
@given(design=st.sampled_from(DESIGNS), names=st.permutations(AWKWARD))
def test_awkward_names_read_back(format, design, names):
    design = renamed(design, names.__getitem__)
    assert verified(render(design, format)).solution == design


@pytest.mark.parametrize("format", READ_BACK)
@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: type(design).__name__)
def test_lists_of_solutions_read_back(design, format):
    designs = [renamed(design, AWKWARD[shift:].__getitem__) for shift in range(3)]
    text = "".join(render_numbered(render(d, format), format, n) for n, d in enumerate(designs, 1))
    assert [part.solution for part in verified(text).parts] == designs


def test_a_formula_stays_text_in_a_spreadsheet():
    text = render(Schedule(((("=1+1", "-2", "Bo"),),)), "csv")
    assert text.splitlines()[1:] == ["1,1,'=1+1", "1,1,'-2", "1,1,Bo"]


@pytest.mark.parametrize(
    ("text", "design"),
    [
        ("1 2 3 | 4 5 6 | 7 8 9", Schedule(frozen(KIRKMAN_9[:1]))),
        ("Round 1: 1 2 3 | 4 5 6 | 7 8 9", Schedule(frozen(KIRKMAN_9[:1]))),
        ("1 2 3\n1 4 7\n", BlockSystem(((1, 2, 3), (1, 4, 7)))),
    ],
)
def test_part_of_a_design_can_be_given(text, design):
    with saved(text) as path:
        assert read_design(path, players=9) == design


def test_a_given_file_must_hold_one_solution():
    with saved(render(DESIGNS[0], "json") * 2) as path, pytest.raises(InputError, match="holds 2"):
        read_design(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_from_a_spreadsheet(encoding):
    with saved('Name,\r\nZoë,\r\n\r\n"Smith, Jo",\r\n\'=1+1,\r\n'.encode(encoding)) as path:
        assert read_roster(path, 3) == ["Zoë", "Smith, Jo", "=1+1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann\nBo\n", "has 2 names"),
        ("Ann\nBo\nAnn\n", "lines 1 and 3 both name 'Ann'"),
        ("Ann\nB\x07o\nCy\n", "line 2 has the control character"),
        ("Ann\nBo\n" + "y" * 201, "line 3 is past the limit"),
    ],
)
def test_a_bad_roster_is_refused(text, cause):
    with saved(text) as path, pytest.raises(InputError, match=cause):
        read_roster(path, 3)


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: type(design).__name__)
def test_a_latex_document_is_read_without_its_preamble(design):
    text = opening("latex") + render(design, "latex") + closing("latex")
    assert verified(text, layout="rows" if design is DESIGNS[1] else None).solution == design


@pytest.mark.parametrize("format", READ_BACK)
def test_rounds_of_one_group_read_back(format):
    design = Schedule((((1, 2, 3),),))
    report = verified(render(design, format), "kirkman:3")
    assert (report.valid, report.solution) == (True, design)
