"""Suite files, and their export."""

from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import puzzlesat
from puzzlesat import InputError
from puzzlesat.benchmark.suite import read_suite

INSTANCES = Path(__file__).parents[2] / "instances"
GOOD = 'instances = ["kirkman:9"]\n'


@pytest.mark.parametrize("name", ["quick", "jugs", "schedules", "enumeration"])
def test_a_shipped_suite_compares_four_encodings_or_more(name):
    assert len({run.encoding for run in read_suite(INSTANCES / f"suites/{name}.toml").runs}) >= 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs instances"),
        ("instances = [", "not valid TOML"),
        ("instances = []", "instances is empty"),
        ('instance = ["kirkman:9"]', "did you mean instances"),
        (GOOD + "version = 99", "version 99 is unknown"),
        (GOOD + 'solver = ["glucose4"]', "did you mean solvers"),
        (GOOD + 'solvers = "glucose4"', "must be a list"),
        (GOOD + 'solvers = ["glucose4", "cadical159"]', "unknown solver"),
        (GOOD + 'solvers = ["glucose4", {command = "no-such-solver"}]', "no program"),
        (GOOD + 'solvers = [{name = "x"}]', "either a solver or a command"),
        (GOOD + 'encodings = ["meet", "order"]', "unknown encoding of kirkman:9"),
        (GOOD + 'encodings = ["meet", "meet"]', "twice in encodings"),
        (GOOD + 'encodings = [{amo = "lader"}]', "did you mean ladder"),
        (GOOD + "seeds = [1.5]", "whole numbers"),
        (GOOD + "time_limit = nan", "must be positive"),
        (GOOD + "jobs = true", "whole number"),
        (GOOD + 'task = "prove"', "unknown task"),
        (GOOD + 'task = "count"\nsymmetry = "auto"', "would lose solutions"),
        ('instances = ["kirkman:9", "jugs:5,3"]', "instance 2: .* needs --goal"),
        ('instances = ["kirkman:9", "kirkman:9"]', "twice in instances"),
        ('instances = [{problem = "jugs:5,3", gaol = 4}]', "did you mean goal"),
        ('instances = [{problem = "kirkman:9", limit = 4}]', "for the task enumerate"),
        ('instances = ["golfers:8-4"]', "needs a round count"),
        ('instances = ["missing.toml"]', "cannot read"),
        ("instances = [15]", "must be text"),
    ],
)
def test_a_mistake_is_refused_before_any_run(tmp_path, text, cause):
    suite = tmp_path / "suite.toml"
    suite.write_text(text)
    with pytest.raises(InputError, match=cause):
        puzzlesat.bench(suite, output=tmp_path / "records.csv", progress=pytest.fail)
    assert list(tmp_path.iterdir()) == [suite]


@pytest.mark.parametrize(
    ("path", "hint"),
    [("quick.toml", "did you mean .*suites.quick.toml"), ("kirkman-15.toml", "one problem")],
)
def test_a_wrong_path_gets_a_hint(path, hint):
    with pytest.raises(InputError, match=hint):
        puzzlesat.bench(INSTANCES / path)


def test_export_writes_each_formula_once_for_any_solver(run, tmp_path):
    (tmp_path / "suite.toml").write_text("""
        solvers = ["glucose4", {command = "not-installed"}]
        seeds = [1, 2]
        encodings = ["meet", {encoding = "meet", symmetry = "auto"}]
        instances = [
            {name = "../a", problem = "golfers:4-3-5"},
            {name = "A", problem = "steiner:7", task = "count", encodings = ["blocks"]},
            {name = "a", problem = "kirkman:9"},
        ]""")
    printed = run("bench", "suite.toml", "--export", "out").stdout.split()
    assert printed == ["out/a.meet.cnf", "out/A.blocks.cnf", "out/a.meet.2.cnf"]
    assert len(list((tmp_path / "out").glob("*.cnf"))) == 3
    with Solver(bootstrap_with=CNF(from_file=tmp_path / printed[0])) as solver:
        assert not solver.solve()
    assert puzzlesat.count(tmp_path / printed[1]).count == 30


def test_an_event_is_exported_as_maxsat(tmp_path):
    (suite := tmp_path / "e.toml").write_text(
        'instances = [{problem = "event:6", size = 3, rounds = 2}]'
    )
    [path] = puzzlesat.export_suite(suite, tmp_path / "out")
    assert path.suffix == ".wcnf" and "\nh " in path.read_text()


def test_a_failed_export_leaves_nothing(tmp_path):
    def interrupt_the_second(words):
        if "formula 2" in words:
            raise KeyboardInterrupt

    suite = tmp_path / "suite.toml"
    suite.write_text('instances = ["kirkman:9", "steiner:7"]')
    with pytest.raises(KeyboardInterrupt):
        puzzlesat.export_suite(suite, tmp_path / "out", progress=interrupt_the_second)
    assert list(tmp_path.iterdir()) == [suite]
