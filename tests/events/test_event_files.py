"""MaxSAT files and handouts, written and read back."""

import io
from pathlib import Path

import openpyxl
import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import puzzlesat
from puzzlesat import InputError, Schedule, Status

STORED = Path(__file__).parent.parent / "stored" / "events-1"
NAMES = ["=1+1", "<b>Cy</b> & co", "Smith, Jo", "محمد الفارسي", "007", "sits out", "Day 1", "#N/A"]
GIVEN = Schedule(((("=1+1", "Gone", "007"), ("Smith, Jo", "Day 1")),))
RULES = {"sizes": "3,3", "rounds": 3, "hosts": ["007"], "apart": [NAMES[:2]], "given": GIVEN}
WORDS = {"title": "</title><script>", "round_word": "=Course", "group_word": "Table 2"}


def figures(result):
    return result.most_meetings, result.repeats, result.unmet


@pytest.fixture(scope="module")
def answer():
    return puzzlesat.solve("event", names=NAMES, jobs=1, timeout=100, **RULES)


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """A formula's file, with RC2's optimal model and its cost."""
    path = tmp_path_factory.mktemp("maxsat") / "event.wcnf"
    puzzlesat.encode("event", names=NAMES, **RULES).write(path)
    with RC2(WCNF(from_file=str(path))) as solver:
        return path, solver.compute(), solver.cost


def decoded(formula, text, folder):
    (folder / "out").write_text(text)
    return puzzlesat.decode(formula, folder / "out")


def bits(model):
    return "".join("1" if literal > 0 else "0" for literal in model)


@pytest.mark.parametrize("spell", [bits, lambda model: " ".join(map(str, model))])
def test_a_maxsat_optimum_decodes(spell, solved, answer, tmp_path):
    path, model, cost = solved
    assert {line.split()[0] for line in path.read_text().splitlines()} > {"c", "h", "1"}
    result = decoded(path, f"o {cost + 1}\no {cost}\ns OPTIMUM FOUND\nv {spell(model)}\n", tmp_path)
    assert result.optimal and figures(result) == figures(answer)
    assert result.lower_bound == result.repeats and result.solution.rounds[0] == GIVEN.rounds[0]


def test_only_an_optimum_of_the_formula_as_written_is_optimal(tmp_path):
    encoded, path = puzzlesat.encode("event:4", size=2, rounds=2), tmp_path / "e.wcnf"
    encoded.write(path)
    worst = WCNF()
    worst.extend(encoded.clauses)
    worst.append([-encoded.soft_clauses[-1][1][0]])
    model = bits(RC2(worst).compute())
    result = decoded(path, f"s SATISFIABLE\nv {model}", tmp_path)
    assert (result.repeats, result.lower_bound, result.optimal) == (2, 0, False)
    with pytest.raises(InputError, match="states the cost 0"):
        decoded(path, f"o 0\ns OPTIMUM FOUND\nv {model}", tmp_path)
    with pytest.raises(InputError, match="values for"):
        decoded(path, f"s OPTIMUM FOUND\nv {model[:-1]}", tmp_path)
    assert decoded(path, "s UNKNOWN", tmp_path).status is Status.UNKNOWN
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    assert not decoded(path, f"s OPTIMUM FOUND\nv {model}", tmp_path).optimal


@pytest.mark.parametrize("format", ["html", "xlsx"])
def test_a_handout_reads_back(format, answer, tmp_path):
    (path := tmp_path / f"h.{format}").write_bytes(
        puzzlesat.handout(answer, format=format, **WORDS)
    )
    for report in puzzlesat.verify(path), puzzlesat.verify(path, "event", names=NAMES, **RULES):
        assert report.valid and report.solution == answer.solution
        assert figures(report) == figures(answer)
    again = puzzlesat.solve("event", names=NAMES, size=4, rounds=2, given=path, played=2)
    assert again.solution.rounds == answer.solution.rounds[:2]


def test_names_stay_text(answer):
    page = puzzlesat.handout(answer, **WORDS).decode()
    assert (
        "<script" not in page and "<b>Cy" not in page and "&lt;b&gt;Cy&lt;/b&gt; &amp; co" in page
    )
    book = openpyxl.load_workbook(io.BytesIO(puzzlesat.handout(answer, format="xlsx", **WORDS)))
    for sheet in book:
        cells = [cell for row in sheet for cell in row if isinstance(cell.value, str)]
        assert {cell.data_type for cell in cells} == {"s"}
        assert {cell.value for cell in cells} > set(NAMES) or sheet is book.worksheets[-1]
    heads, *rows = book["Meetings"].values
    total = sum(count or 0 for row in rows for count in row[1:])
    assert [row[0] for row in rows] == list(heads[1:]) and total == 2 * (4 + 2 * 6)


def test_a_change_by_hand_counts(answer, tmp_path):
    page, path = puzzlesat.handout(answer).decode(), tmp_path / "h.html"
    path.write_text(page.replace('"host"><bdi>007', '"host"><bdi>Gone', 1))
    assert "damaged-row" in {violation.rule for violation in puzzlesat.verify(path).violations}
    for broken in page.replace("<h3>", "Bo, Cy<h3>"), page[: page.index("Round 3")]:
        path.write_text(broken)
        with pytest.raises(InputError, match=r"no part of a group|cut off"):
            puzzlesat.verify(path)
    book = openpyxl.load_workbook(io.BytesIO(puzzlesat.handout(answer, format="xlsx")))
    book["Schedule"].append([3, 3, "Ann", "Bo"])
    book.save(path := tmp_path / "h.xlsx")
    assert "group-size" in {violation.rule for violation in puzzlesat.verify(path).violations}


@pytest.mark.parametrize("name", ["handout.html", "handout.xlsx", "event.txt"])
def test_a_stored_schedule_opens(name):
    report = puzzlesat.verify(STORED / name, played=1)
    assert report.valid and figures(report) == (2, 1, 6)


def test_a_stored_formula_decodes():
    result = puzzlesat.decode(STORED / "event.wcnf.xz", STORED / "event.answer")
    assert result.optimal and figures(result) == (2, 1, 6)
