"""What the guests get to see."""

import io
import re

import openpyxl
import pytest

import puzzlesat

ARABIC, HEBREW = "محمد الفارسي", "דוד כהן"
NAMES = ["Zoë", "Team 10", HEBREW, "émile", "Team 9", "bo", "Ann", ARABIC]


@pytest.fixture(scope="module")
def answer():
    options = {"sizes": "3,3", "rounds": 3, "apart": [["Ann", "bo"]], "rotate_hosts": True}
    return puzzlesat.solve("event", names=NAMES, jobs=1, timeout=100, **options)


def workbook(answer, **options):
    return openpyxl.load_workbook(io.BytesIO(puzzlesat.handout(answer, format="xlsx", **options)))


def test_the_schedule_comes_first_and_the_solver_last(answer):
    body = puzzlesat.handout(answer).decode().split("<body>")[1]
    for_guests, for_organiser = body.split("<details>")
    assert re.search("</h1>\n<section id=.rounds", for_guests)
    book = workbook(answer)
    cells = " ".join(str(cell) for sheet in book.worksheets[:3] for cell in sheet.values)
    for words in "repeats", "--rounds", "kept apart":
        assert words not in for_guests + cells
        assert words in for_organiser and words in str([*book["For the organiser"].values])


def test_meetings_are_printed_only_if_asked_for(answer, run_forked, tmp_path):
    assert b" checked=" not in puzzlesat.handout(answer)
    assert [bool(sheet.print_area) for sheet in workbook(answer)] == [False, False, True, True]
    assert not workbook(answer, print_meetings=True)["Meetings"].print_area
    flags = ["solve", "event:4", "--size", 2, "--print-meetings"]
    assert run_forked(*flags, "-o", "h.html").returncode == 0
    assert " checked=" in (tmp_path / "h.html").read_text()
    assert run_forked(*flags).returncode == 2


def test_itineraries_are_in_the_order_of_the_alphabet(answer):
    order = ["Ann", "bo", "émile", "Team 9", "Team 10", "Zoë", HEBREW, ARABIC]
    assert re.findall("<tr><th><bdi>(.*?)<", puzzlesat.handout(answer).decode()) == order
    assert [row[0] for row in workbook(answer)["Itineraries"].values][1:] == order


def test_right_to_left_names_keep_their_order_in_the_summary():
    answer = puzzlesat.solve("event", names=["Ann", ARABIC, HEBREW, "Bo"], size=2, rounds=1, jobs=1)
    page = puzzlesat.handout(answer).decode().split("<details>")[1]
    for summary in page, workbook(answer)["For the organiser"]["A2"].value:
        for name in ARABIC, HEBREW:
            assert summary.count(f"\u200e{name}\u200e") == summary.count(name) > 0


def test_the_hosts_are_shown_and_an_itinerary_must_agree(answer, tmp_path):
    page, hosts = puzzlesat.handout(answer).decode(), []
    for groups in answer.solution.rounds:
        hosts += [group[0] for group in groups]
    assert re.findall('"host"><bdi>(.*?)<', page) == hosts
    book = workbook(answer)
    assert [row[2] for row in book["Schedule"].values if row[2]] == ["Host", *hosts]
    sheet = book["Schedule"]
    sheet["C3"], sheet["D3"] = sheet["D3"].value, sheet["C3"].value
    book.save(tmp_path / "h.xlsx")
    (tmp_path / "h.html").write_text(page.replace("host: <bdi>", "host: <bdi>Dr ", 1))
    for name in "h.xlsx", "h.html":
        assert "has 'host: " in puzzlesat.verify(tmp_path / name).violations[0].message


@pytest.mark.parametrize("rotate_hosts", [False, True])
def test_a_large_group_takes_several_rows_and_reads_back(rotate_hosts, tmp_path):
    names = [f"Guest of honour number {number}" for number in range(25)]
    answer = puzzlesat.solve(
        "event", names=names, sizes="11,10", rounds=1, rotate_hosts=rotate_hosts, jobs=1
    )
    (book := workbook(answer, title="Long " * 39)).save(tmp_path / "h.xlsx")
    assert book["Schedule"].sheet_properties.pageSetUpPr.fitToPage
    assert book["Schedule"].max_column < 8
    assert puzzlesat.verify(tmp_path / "h.xlsx").solution == answer.solution


def test_a_title_cannot_pass_for_the_stamp(answer, tmp_path):
    title = "Made with puzzlesat (handout format 9): event:3"
    for format in "html", "xlsx":
        (path := tmp_path / f"h.{format}").write_bytes(
            puzzlesat.handout(answer, format=format, title=title)
        )
        assert puzzlesat.verify(path).valid
