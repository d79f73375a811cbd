"""A roster's titles, headers and totals are no players; nor is its encoding or a sheet's errors."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from puzzlesat import InputError
from puzzlesat.formats.readers import read_roster
from readers.checking import assert_reads, broken, refusal, saved, verified
from support import start

FOUR = ["Ann Lee", "Bo Chan", "Cy Roth", "Di Park"]


def roster(content, count=None, column=None):
    with saved(content) as path:
        return read_roster(path, count, column)


def each(line):
    return "\n".join(line.format(*n.split(), name=n, n=at) for at, n in enumerate(FOUR, 1))


@pytest.mark.parametrize(
    "above",
    [
        *(
            "",
            "Golf weekend\n",
            "Spring Cup\n\n",
            "Open 2025\n",
            "Players:\n",
            "# Draw\n",
            "Name\n",
        ),
        *("Club Roster\n", "Spring Cup\n==========\n", "Spring Cup\n\nPlayers\n", "```text\n"),
    ],
)
@pytest.mark.parametrize("line", ["{name}", "{n}. {name}", "- {name}", "{name},,"])
@pytest.mark.parametrize("below", ["", "\nTotal: 4", "\n\n4 players\n", "\n```"])
def test_a_list(above, line, below):
    text = above + each(line) + below
    assert roster(text) == roster(text, 4) == FOUR


@pytest.mark.parametrize("title", ["", "Spring Cup\n", "Spring Cup,,\n,,\n", "Cup,,2025-04-02\n\n"])
@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("#,Player,Paid\n", "{n},{name},20"),
        ("Name,Surname,Paid\n", "{0},{1},20"),
        ("Surname,Name,Paid\n", "{1},{0},20"),
        ("Nr,Wer,Betrag\n", "{n},{name},20"),
        ("Full name,Email,Paid\n", "{name},{0}@x.org,20"),
    ],
)
@pytest.mark.parametrize("total", ["", "\n,,\n,Total,80", "\nTOTAL,,80", "\n,,80"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.sweep
def test_a_table(title, header, line, total, delimiter):
    assert roster((title + header + each(line) + total).replace(",", delimiter)) == FOUR


@pytest.mark.parametrize("text", [", ".join(FOUR), ";".join(FOUR), "Players: " + ", ".join(FOUR)])
def test_all_on_one_line(text):
    assert roster(text) == FOUR


@pytest.mark.parametrize(
    "names",
    [
        ["Lee, Ann", "Chan, Bo", "Roth, Cy"],
        ["Ann", "Bo Chan", "Cy", "Di"],
        ["Mary Ann Lee", "Bo", "Cy", "Di"],
        ["Team 1", "Team 2", "Team 3"],
        ["Schalke 04", "Hull City", "Leeds United", "Ajax"],
        ["Ann Guest", "Bo Count", "Cy Total"],
    ],
)
def test_odd_names_stay(names):
    assert roster("\n".join(names), len(names)) == names
    assert roster("\n".join(names)) == names


def test_a_note_makes_no_total_and_a_role_no_header():
    assert roster("Name,Brings\n" + each("{name},{n} guests")) == FOUR
    assert roster(each("{name},Member").replace("Member", "Captain", 1), column="1") == FOUR


def test_the_hint_offers_the_headings_below_a_title():
    text = "Dinner club,,\n,,\nCouple,Street,Phone\n" + each("{1},Elm {n},555-010{n}")
    with pytest.raises(InputError, match="from 'Couple', 'Street' and 'Phone'"):
        roster(text)
    assert (
        roster(text, column="1") == roster(text, column="couple") == [n[3:].strip() for n in FOUR]
    )


@pytest.mark.parametrize(
    "words",
    [
        "solve event --size 2 --rounds 1",
        "count golfers:2-2-1",
        "encode golfers:2-2-1",
        "verify draw.txt --as event --size 2",
    ],
)
def test_every_command_says_what_it_read(run_forked, tmp_path, words):
    (tmp_path / "draw.txt").write_text("Round 1: Ann Lee, Bo Chan | Cy Roth, Di Park\n")
    (tmp_path / "r.txt").write_text(f"Golf weekend\n{each('{name}')}\nTotal 4\n")
    done = run_forked(*words.split(), "--names", "r.txt")
    said = "r.txt: read 4 names, from 'Ann Lee' to 'Di Park'; skipped line 1 'Golf weekend' and "
    assert (done.returncode, f"{said}line 6 'Total 4'\n" in done.stderr) == (0, True)


def test_a_roster_is_named_before_the_search_ends(tmp_path):
    (tmp_path / "r.txt").write_text("\n".join(f"Guest {n}" for n in range(21)))
    with start(tmp_path, "count", "steiner:21", "--names", "r.txt", "--jobs", 1) as run:
        said, is_running = run.stderr.readline(), run.poll() is None
        run.terminate()
    assert (said.startswith("r.txt: read 21 names"), is_running) == (True, True)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", "赵强 黄丽 周敏 吴军 徐静"),
        ("cp1250", "Jiří Tomáš Věra Zdeněk Šárka"),
        ("cp1251", "Иван Ольга Пётр Анна"),
        ("shift_jis", "佐藤 鈴木 高橋 田中"),
        ("cp1252", "Jürgen Jörg Käthe Björn"),
    ],
)
def test_a_code_page_is_read_and_named(caplog, encoding, names):
    caplog.set_level("INFO", "puzzlesat")
    assert roster(names.replace(" ", "\r\n").encode(encoding)) == names.split()
    assert "since it is not UTF-8" in caplog.messages[0]


def workbook(rows, change=lambda book: None, replace=(b"", b"")):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(data := io.BytesIO())
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(data := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*replace))
    return data.getvalue()


def test_excels_escape_of_a_line_break():
    def sheet(*cells):
        groups = (cell.replace(" ", "_x000D_\n") for cell in cells)
        rows = [[f"Round {n}", next(groups), next(groups)] for n in (1, 2, 3)]
        return workbook([["", "Table 1", "Table 2"], *rows])

    good = ["Ann Bo", "Cy Di", "Ann Cy", "Bo Di", "Di Ann", "Cy Bo"]
    rounds = [[cell.split() for cell in good[at : at + 2]] for at in (0, 2, 4)]
    assert_reads(sheet(*good), rounds)
    assert "repeated-pair" in broken(verified(sheet(*good[:4], "Bo Ann", "Di Cy")))[0]


@pytest.mark.parametrize(
    ("cell", "replace"),
    [("#N/A", (b"", b"")), ("=A1", (b"", b"")), ("=A1", (b"</f><v />", b"</f><v>0</v>"))],
)
def test_a_cell_without_a_value_is_no_player(cell, replace):
    with pytest.raises(InputError, match="line 3 has an error or a formula without its value"):
        roster(workbook([["Ann"], ["Bo"], [cell], ["Di"]], replace=replace))
    rows = [["Round", "Home", "Away"], [1, "Ann", "Bo"], [1, "Cy", cell], [2, "Ann", "Cy"]]
    assert "line 3 has an error" in refusal(workbook(rows, replace=replace))
    rows = [["Name", "Paid"], *([name, cell] for name in FOUR), ["Total", "=SUM(B2:B5)"]]
    assert roster(workbook(rows, replace=replace)) == FOUR


def test_hidden_rows_are_reported_and_hidden_sheets_ignored(caplog):
    def hide(book):
        book.active.row_dimensions[2].hidden = True
        old = book.create_sheet("Old")
        old.sheet_state = "hidden"
        for name in ("Ed", "Flo", "=A1"):
            old.append([name])

    caplog.set_level("INFO", "puzzlesat")
    assert roster(workbook([[name] for name in FOUR], hide)) == FOUR
    assert caplog.messages[0].endswith("has hidden rows, which were read too: 2")
