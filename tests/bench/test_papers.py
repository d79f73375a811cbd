"""The table of a paper, ranking by solver time, and the manifest of an export."""

import csv
import hashlib
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import puzzlesat
from own_encodings import LAB
from puzzlesat import InputError
from puzzlesat.benchmark.suite import read_suite
from puzzlesat.benchmark.table import table_text
from puzzlesat.deadline import Deadline
from support import need

NAME = r"=[50%] & \input{x} | *y*"


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """One real run, and from it records whose times are known."""
    folder = tmp_path_factory.mktemp("race")
    (one := folder / "one.toml").write_text('instances = ["golfers:2-2-2"]\nsymmetry = "none"')
    [record] = puzzlesat.bench(one, table=folder / "one.csv").records
    assert (folder / "one.csv").read_text().splitlines()[1].startswith("golfers:2-2-2,")
    (path := folder / "suite.toml").write_text(
        f"instances = [{{name = '{NAME}', problem = 'golfers:2-2-2'}}, 'golfers:3-2-2']\n"
        'encodings = ["meet", "groups"]\nsymmetry = "none"\nseeds = [1, 2]\ntime_limit = 10'
    )
    suite, records = read_suite(path), []
    for run in suite.runs:
        is_meet = run.encoding == "meet"
        found = {
            "seconds": 1 if is_meet else 5,
            "solve_seconds": run.seed * (0.4 if is_meet else 0.1),
        }
        if is_meet and run.instance != NAME:
            found = dict.fromkeys(("solve_seconds", "variables", "clauses")) | {
                "status": "undecided"
            }
        names = {"instance": run.instance, "encoding": run.encoding, "seed": run.seed}
        records.append(
            replace(record, **{"variables": 1200, "clauses": 7} | found | names, time_limit=10)
        )
    return puzzlesat.Benchmark("race", len(records), tuple(records)), suite


def test_csv_has_means_and_the_size_of_a_formula_that_timed_out(race):
    header, first, second = csv.reader(table_text(*race, "t.csv", Deadline()).splitlines())
    encoded = puzzlesat.encode("golfers:3-2-2", encoding="meet")
    assert header[:4] == ["instance", "meet variables", "meet clauses", "meet seconds"]
    assert first == [f"'{NAME}", "1200", "7", "0.6000", "1200", "7", "0.1500"]
    assert second[1:4] == [str(encoded.variables), str(len(encoded.clauses)), ""]


def test_markdown_marks_the_fastest(race):
    lines = table_text(*race, "t.md", Deadline()).splitlines()
    assert lines[2].endswith(r"\| \*y\* | 1,200 | 7 | 0.600 | 1,200 | 7 | **0.150** |")
    assert "| timeout |" in lines[3]
    assert lines[4:] == [
        "| solved |  |  | 2/4 |  |  | 4/4 |",
        "| PAR-2 |  |  | 10.30 |  |  | **0.150** |",
    ]


@pytest.mark.slow
def test_latex_compiles_alone_and_as_input(race, tmp_path):
    need("pdflatex")
    (tmp_path / "t.tex").write_text(table_text(*race, "t.tex", Deadline()))
    (tmp_path / "d.tex").write_text(
        r"\documentclass{article}\begin{document}\input{t}\end{document}"
    )
    for name in ("t", "d"):
        done = subprocess.run(
            ["pdflatex", "-halt-on-error", name], cwd=tmp_path, input=b"", capture_output=True
        )
        assert done.returncode == 0
    assert "Overfull" not in (tmp_path / "t.log").read_text(errors="replace")


def test_the_clock_decides_the_ranking(race):
    solved = replace(race[0], records=tuple(r for r in race[0].records if r.instance == NAME))
    assert [score.encoding for score in solved.scores] == ["meet", "groups"]
    assert [score.encoding for score in replace(solved, rank_by="solver").scores] == [
        "groups",
        "meet",
    ]


@pytest.mark.parametrize(
    "options", [{"table": "t.txt"}, {"table": "r.csv", "output": "r.csv"}, {"rank_by": "luck"}]
)
def test_mistakes_cost_no_run(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text('instances = ["kirkman:9"]')
    with pytest.raises(InputError):
        puzzlesat.bench("s.toml", **options)
    assert [path.name for path in tmp_path.iterdir()] == ["s.toml"]


def test_the_manifest_describes_each_file(tmp_path):
    (tmp_path / "lab.py").write_text(LAB)
    (suite := tmp_path / "s.toml").write_text("""instances = [
        "golfers:2-2-4",
        {problem = "golfers:2-2-3", encodings = ["meet", "lab.py:TooStrict", "lab.py:Textbook"]},
        {problem = "kirkman:9", symmetry = "cyclic:5"},
        {problem = "jugs:8,5,3", goal = [4, 4, 0], max_steps = 6},
    ]""")
    paths = puzzlesat.export_suite(suite, tmp_path / "out", time_limit=100)
    rows = list(csv.DictReader((tmp_path / "out" / "manifest.csv").read_text().splitlines()))
    stored = Path(__file__).parents[1] / "stored" / "manifest-1" / "manifest.csv"
    assert ",".join(rows[0]) == stored.read_text().splitlines()[0]
    for path, row in zip(paths, rows, strict=True):
        data = path.read_bytes()
        assert (row["file"], row["bytes"]) == (path.name, str(len(data)))
        assert row["sha256"] == hashlib.sha256(data).hexdigest()
        assert f"\np cnf {row['variables']} {row['clauses']}\n" in data.decode()
        with Solver(bootstrap_with=CNF(from_file=path).clauses) as solver:
            assert row["status"] == ("sat" if solver.solve() else "unsat")


def test_another_manifest_is_not_overwritten(tmp_path):
    (suite := tmp_path / "s.toml").write_text('instances = ["steiner:7"]')
    (mine := tmp_path / "manifest.csv").write_text("mine")
    with pytest.raises(InputError, match="no manifest of ours"):
        puzzlesat.export_suite(suite, tmp_path)
    assert (mine.read_text(), len(list(tmp_path.iterdir()))) == ("mine", 2)
