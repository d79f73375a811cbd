"""`--given` drops no line; rosters come as lists, tables and workbooks."""

import io
import zipfile

import pytest
from openpyxl import Workbook

import puzzlesat
from puzzlesat import BlockSystem, InputError, Schedule
from puzzlesat.formats.readers import read_design, read_roster
from puzzlesat.problems.specs import parse_problem
from readers.checking import assert_reads, refusal, saved
from readers.examples import KIRKMAN_9, NAMES, named
from readers.layouts import TABLE_SHAPES, player_rows, round_rows

PEOPLE = named(KIRKMAN_9, NAMES["full names"])
THREE = ["Ann Lee", "Bo Sá", "Cy Wu"]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(list(row))
    book.save(data := io.BytesIO())
    return data.getvalue()


def given(text, problem, **options):
    with saved(text) as path:
        return read_design(path, problem=problem and parse_problem(problem), **options)


@pytest.mark.parametrize(
    ("text", "problem", "count"),
    [("2 3\n3 6\n1 6\n1 3\n", "golfers:3-2-3", 2), ("1 2 3\n1 2 4\n", "steiner:9", 0)],
)
def test_a_first_line_of_given_counts(text, problem, count):
    with saved(text) as path:
        assert puzzlesat.count(problem, given=path, jobs=1).count == count


@pytest.mark.parametrize(
    ("text", "problem", "design"),
    [
        ("3 10 12", "steiner:13", BlockSystem(((3, 10, 12),))),
        ("10 12 13", "steiner:13", BlockSystem(((10, 12, 13),))),
        ("123 145", "steiner:7", BlockSystem(((1, 2, 3), (1, 4, 5)))),
        ("7 3 1\n2 4 6", "steiner:7", BlockSystem(((7, 3, 1), (2, 4, 6)))),
        ("Played so far\n1 2 3 4", "golfers:2-2-3", Schedule((((1, 2), (3, 4)),))),
        ("Ann Bo | Cy Di", "golfers:2-2-3", Schedule(((("Ann", "Bo"), ("Cy", "Di")),))),
        ("1 2 3 | 4 5\n1 4 | 2 6", None, Schedule((((1, 2, 3), (4, 5)), ((1, 4), (2, 6))))),
    ],
)
def test_short_parts(text, problem, design):
    assert given(text, problem) == design


@pytest.mark.parametrize(
    "text",
    ["9 4\n1 2 3 | 4 5 6 | 7 8 9", "1 2 3 | 4 5 6 | 7 8 9\n\n5", "1 2 3\n4 5 6\nthen came 7 8 9"],
)
def test_given_refuses_what_it_does_not_read(text):
    with pytest.raises(InputError, match=r"line \d"):
        given(text, "kirkman:9")


def test_the_roster_tells_names_from_groups_and_gives_their_spelling():
    design = given("ann lee, Bo Sá", "golfers:2-2-3", roster=[*THREE, "Di"])
    assert design == BlockSystem((("Ann Lee", "Bo Sá"),))


@pytest.mark.parametrize("shape", TABLE_SHAPES)
def test_a_sheet_reads_as_its_table(shape):
    assert_reads(workbook(Draw=[["Spring draw"], [], *shape(PEOPLE)]), PEOPLE)


def test_several_sheets():
    roster = [[name] for name in NAMES["full names"][:9]]
    both = workbook(Names=roster, Rounds=round_rows(PEOPLE), Cards=player_rows(PEOPLE))
    assert "skipped the sheet 'Names'" in assert_reads(both, PEOPLE).notes
    assert_reads(workbook(**{f"Round_{n}": gs for n, gs in enumerate(PEOPLE, 1)}), PEOPLE)


def test_workbooks_that_are_refused():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("xl/worksheets/sheet1.xml", bytes(50_000_001))
    assert "unpacks to more than the limit" in refusal(data.getvalue())
    assert "no readable .xlsx" in refusal(workbook(Draw=[[1, 2]])[:-30])
    assert "formula without its value" in refusal(workbook(Draw=[[1, "=A1+1"]]))


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,Email\n1,Ann Lee,a@x.org\n2,Bo Sá,b@x.org\n3,Cy Wu,c@x.org",
        "Club night;;\n;;\nFirst name;Surname;Team\nAnn;Lee;Red\nBo;Sá;Red\nCy;Wu;Blue",
        "Player\tClub\nAnn Lee\tHull\nBo Sá\tHull\n\nCy Wu\tYork",
        "1,Ann Lee\n2,Bo Sá\n3,Cy Wu",
        "Names\nAnn Lee\nBo Sá\nCy Wu",
        workbook(Notes=[["Bring shoes"]], Entries=[["Handicap", "Name"], *enumerate(THREE)]),
    ],
    ids=["csv", "title", "tabs", "numbered", "list", "workbook"],  # a workbook holds the time
)
def test_rosters_with_other_columns(text):
    with saved(text) as path:
        assert read_roster(path) == read_roster(path, 3) == THREE


def test_an_unclear_column_of_names_is_asked_for():
    with saved("Who,Where\nAnn,Hull\nBo,York\nCy,Bath\nDi,Ely") as path:
        with pytest.raises(InputError, match="choose with --name-column"):
            puzzlesat.solve("golfers:2-2-1", names=path)
        assert read_roster(path, 4, "who") == read_roster(path, 4, "1") == ["Ann", "Bo", "Cy", "Di"]
        found = puzzlesat.solve("golfers:2-2-1", names=path, name_column="Where", jobs=1)
        assert found.solution.rounds[0][0][0] == "Hull"


def test_a_roster_loses_a_no_break_space_and_keeps_a_non_joiner():
    names = ["Ann\xa0Lee", "می\u200cنا", "Cy", "Di"]
    with saved("\n".join(names)) as path:
        assert read_roster(path) == ["Ann Lee", *names[1:]]
    solution = puzzlesat.solve("golfers:2-2-3", names=names, jobs=1).solution
    assert_reads(
        "\n".join(" | ".join(map(", ".join, gs)) for gs in solution.rounds), solution.rounds
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Anne v Beau\nCy, Di\nCy, Ed", "golfers:3-2-3"),
        ("1.2.3\n1 2 4", "steiner:7"),
        ("1-2-3\n2004-01-02\n1-6-7", "steiner:7"),
    ],
)
def test_given_refuses_a_group_in_another_form(text, problem):
    with pytest.raises(InputError, match=r"line \d"):
        given(text, problem, roster=["Ann", "Bo", "Cy", "Di", "Ed", "Flo"] * ("Cy" in text))


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("[1, 2, 3]", [(1, 2, 3)]),
        ("Player 1,Player 2,Player 3\n1,2,3\n1,4,5", [(1, 2, 3), (1, 4, 5)]),
        ("MAY, jo., Max\nMay, Sun, Di", [("May", "Jo", "Max"), ("May", "Sun", "Di")]),
        ("1. June, Max, Sun", [("June", "Max", "Sun")]),
        (
            "May, Max, Sun\nMay, June, Jo\nWill, Sun, Jo",
            [("May", "Max", "Sun"), ("May", "June", "Jo"), ("Will", "Sun", "Jo")],
        ),
    ],
)
def test_given_blocks(text, blocks):
    roster = ["May", "Max", "Sun", "June", "Jo", "Will", "Di"] * isinstance(blocks[0][0], str)
    assert given(text, "steiner:7", roster=roster) == BlockSystem(tuple(blocks))


def test_given_says_what_it_skips_and_respells(caplog):
    caplog.set_level("INFO", "puzzlesat")
    given("So far\nRound 1: ANN, Bo | Cy, Di\nRound 2: Ann, Cy | Bo, Di", "golfers:2-2-3")
    given('{"blocks": [[1, 2, 3], [1, 6, 7]], "extra": [1, 2, 4]}', "steiner:7")
    assert [message.split(": ", 1)[1] for message in caplog.messages] == [
        "took 'ANN' for 'Ann': they never share a round",
        "skipped line 1: 'So far'",
        "skipped the key 'extra'",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Club night\nName\nAnn Lee\nBo Sá\nCy Wu",
        "Player list,,2024-04-02\n\nName,Hcp,Club\nAnn Lee,3,Hull\nBo Sá,4,Hull\nCy Wu,5,Ely",
        "Who,Age\nAnn Lee,3\nBo Sá,4\nCy Wu,5",
        "Name,Note\nAnn Lee,veg; no nuts\nBo Sá,late; maybe\nCy Wu,veg; vegan",
    ],
)
def test_a_roster_without_a_headcount(text):
    with saved(text) as path:
        assert read_roster(path) == THREE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann\nBo\nCy\n\nGuests\nEd\nFlo", "line 5 is a heading"),
        ("Member ID,Who\nP1,Ann\nP2,Bo\nP3,Cy", "--name-column"),
        (workbook(Men=[["Name"], ["Bo"], ["Ed"]], Women=[["Ann"], ["Di"]]), "'Men' and 'Women'"),
    ],
    ids=["heading", "codes", "sheets"],
)
def test_a_roster_loses_nobody(text, cause):
    with saved(text) as path, pytest.raises(InputError, match=cause):
        read_roster(path)
