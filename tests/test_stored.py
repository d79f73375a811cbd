"""Files that a release wrote, in a folder for each format version. Never edit or remove one."""

import json
import shutil
from pathlib import Path

import pytest

import plain_search
import puzzlesat
from puzzlesat.formats.writers import to_json

STORED = Path(__file__).parent / "stored"


def stored(pattern):
    return pytest.mark.parametrize(
        "path", sorted(STORED.glob(f"*/{pattern}")), ids=lambda p: p.name
    )


@pytest.fixture
def copy(path, tmp_path, monkeypatch):
    shutil.copytree(path.parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return path.name


@stored("*.out")
def test_a_formula_decodes_as_it_did(path):
    answer = puzzlesat.decode(path.with_suffix(".cnf.xz"), path)
    expected = json.loads(path.with_suffix(".json").read_text())
    assert json.loads(json.dumps(to_json(answer.solution))) == expected["solution"]
    assert answer.symmetry == expected["symmetry"]


@stored("*.json")
def test_json_verifies(path):
    assert puzzlesat.verify(path).valid


@stored("week.*")
def test_a_printed_schedule_verifies(path):
    assert puzzlesat.verify(path, "kirkman:9").valid


@stored("instance.toml")
def test_an_instance_opens(path):
    expected = puzzlesat.Jugs((10, 10, 5, 4), (None, None, 3, 3), (10, 10, 0, 0))
    assert puzzlesat.parse_problem(path) == expected


@stored("classify.checkpoint")
def test_a_classification_goes_on(copy):
    result = puzzlesat.classify("kirkman:15", checkpoint=copy)
    assert (len(result.classes), result.labelled, result.complete) == (7, 404_756_352_000, True)


@stored("count.checkpoint")
def test_a_count_goes_on(copy):
    resumed = puzzlesat.count("kirkman:15", symmetry="cyclic:7", checkpoint=copy)
    assert resumed == puzzlesat.count("kirkman:15", symmetry="cyclic:7")


@stored("jugs.checkpoint")
def test_a_list_of_plans_goes_on(copy):
    puzzlesat.enumerate("jugs:8,5,3", goal="4,4,0").write("jugs.jsonl", checkpoint=copy)
    lines = Path("jugs.jsonl").read_text().splitlines()[:-1]
    assert len(lines) == len(set(lines)) == 16


@stored("rounds.checkpoint")
def test_a_list_of_schedules_goes_on(copy):
    puzzlesat.enumerate("golfers:4-2-7").write("rounds.jsonl", checkpoint=copy)
    lines = Path("rounds.jsonl").read_text().splitlines()[:-1]
    expected = [json.dumps({"solution": {"rounds": s}}) for s in plain_search.schedules(4, 2, 7)]
    assert sorted(lines) == sorted(expected)


@stored("seeds.checkpoint")
def test_seeds_go_on_growing(copy):
    result = puzzlesat.classify("kirkman:15", symmetry="cyclic:7", checkpoint=copy)
    assert (result.labelled, len(result.classes), result.complete) == (84, 3, True)


@stored("chain.checkpoint")
def test_a_list_under_a_group_goes_on(copy):
    search = puzzlesat.enumerate("golfers:3-2-3", symmetry="cyclic:2")
    assert search.write("chain.jsonl", checkpoint=copy).complete
    lines = Path("chain.jsonl").read_text().splitlines()[:-1]
    group = [(2, 1, 4, 3, 6, 5)]
    kept = plain_search.invariant(plain_search.schedules(3, 2, 3), group)
    assert sorted(lines) == sorted(json.dumps({"solution": {"rounds": s}}) for s in kept)


@stored("suite.toml")
def test_a_suite_has_the_runs_that_its_records_hold(copy):
    before = Path("suite.csv").read_bytes()
    assert puzzlesat.bench(copy, output="suite.csv").complete
    assert Path("suite.csv").read_bytes() == before


@stored("chosen.checkpoint")
def test_cubes_with_chosen_blocks_go_on(copy):
    assert json.loads(Path(copy).read_text())["work"][0]["chosen"]
    result = puzzlesat.classify("design:2-9-3-2", checkpoint=copy)
    assert (result.labelled, len(result.classes), result.complete) == (4_409_916, 36, True)


@stored("frame.checkpoint")
def test_a_list_of_frames_goes_on(copy):
    assert puzzlesat.enumerate("frame:2-2^4").write("frame.jsonl", checkpoint=copy).complete
    lines = Path("frame.jsonl").read_text().splitlines()[:-1]
    expected = plain_search.general_designs(8, (2,), holes=(2, 2, 2, 2), kind="frame")
    assert sorted(lines) == sorted(json.dumps({"solution": {"rounds": s}}) for s in expected)


@stored("own.checkpoint")
def test_a_list_under_a_users_class_goes_on(copy):
    search = puzzlesat.enumerate("golfers:3-2-2", encoding="lab.py:TooStrict")
    assert search.write("own.jsonl", checkpoint=copy).complete
    lines = Path("own.jsonl").read_text().splitlines()[:-1]
    assert len(lines) == len(set(lines)) == 36
