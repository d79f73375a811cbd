import json
import pickle
import subprocess
import sys

import pytest

import puzzlesat
from own_encodings import LAB
from puzzlesat import InputError
from puzzlesat.benchmark.suite import read_suite
from puzzlesat.search.encoding_files import load_class
from support import write_answer

STRICT = {"encoding": "lab.py:TooStrict"}


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "lab.py").write_text(LAB)
    return path


@pytest.mark.parametrize(
    ("old", "new", "name", "cause"),
    [
        ("def meets(", "def meets((", "Pairs", "lab.py, line 15: SyntaxError"),
        ("import puzzlesat", "import nothing_here", "Pairs", "line 5, in <module>: ModuleNotFound"),
        ("import puzzlesat", "raise SystemExit(0)", "Pairs", "line 5, in <module>: SystemExit"),
        ("max(a, b), round]", "max(a, b), 9]", "Pairs", "line 16, in meets: KeyError"),
        ("moved = min(", "moved = least(", "Table", "in pour: NameError"),
        ("-m(a, b, s)]", "9999]", "Pairs", "'no second meeting' has 9999"),
        ("def rules(self)", "def rules(self, x)", "Pairs", "line 18: rules must take (self)"),
        (
            "        m, formula =",
            "        raise SystemExit; m, formula =",
            "Pairs",
            "line 19, in rules",
        ),
        ("-m(a, b, s)]", "-m(a, b, s), 0]", "Pairs", "'no second meeting' has 0"),
        ("return self.m", "self.m", "Pairs", "Pairs.meets gives None"),
        (
            "    def rules(",
            "    def __init__(self, recipe, formula): pass\n    def rules(",
            "Pairs",
            "super()",
        ),
        ("def meets(", "def meet(", "Pairs", "lacks meets"),
        ("", "", "Pair", "did you mean Pairs?"),
        ("", "", "", "name a class"),
        (LAB, "", "Pairs", "has no subclass"),
    ],
    ids=range(15),
)
def test_a_mistake_gets_one_line(lab, run_forked, old, new, name, cause):
    lab.write_text(LAB.replace(old, new))
    problem = ["jugs:3,2", "--tap", "--goal", 1] if name == "Table" else ["golfers:2-2-2"]
    for verb in ("count", "encode"):
        done = run_forked(verb, *problem, "--encoding", f"lab.py:{name}")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        assert cause in done.stderr


def test_a_print_stays_out_of_the_formula(lab, run_forked):
    lab.write_text(LAB.replace("        m, formula =", "        print('here'); m, formula ="))
    done = run_forked("encode", "golfers:2-2-2", "--encoding", "lab.py:Pairs")
    assert ("here" in done.stdout, "here" in done.stderr) == (False, True)


def test_the_file_is_not_overwritten(lab, run_forked):
    assert (
        run_forked("encode", "kirkman:9", "--encoding", "lab.py:Pairs", "-o", lab).returncode == 2
    )
    assert lab.read_text() == LAB


def test_a_class_reaches_a_process_that_has_no_such_file(lab):
    pickled = pickle.dumps(load_class("lab.py:TooStrict"))
    lab.unlink()
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).__mro__[1].name)"
    done = subprocess.run([sys.executable, "-c", code], input=pickled, capture_output=True)
    assert done.stdout.strip() == b"pairs"


def test_a_checkpoint_notices_other_clauses_but_not_a_comment(lab):
    puzzlesat.enumerate("golfers:3-2-2", limit=5, **STRICT).write("out", checkpoint="c")
    lab.write_text(LAB.replace("self.meets(0, 1, r)", "self.meets(0, 2, r)"))
    with pytest.raises(InputError, match="formula has changed"):
        puzzlesat.enumerate("golfers:3-2-2", **STRICT).write("out", checkpoint="c")
    lab.write_text(f"# A comment\n{LAB}")
    assert puzzlesat.enumerate("golfers:3-2-2", **STRICT).write("out", checkpoint="c").count == 36


def test_decode_runs_no_file_that_a_formula_names(tmp_path):
    encoded = puzzlesat.encode("golfers:3-2-2", **STRICT)
    encoded.write("f.cnf")
    write_answer("f.out", encoded.clauses)
    assert puzzlesat.decode("f.cnf", "f.out", **STRICT).status == "sat"
    (tmp_path / "other.py").write_text("open('ran', 'w')")
    text = (tmp_path / "f.cnf").read_text()
    for changed in (text, text.replace('"pairs"', '"other.py:X"').replace("c class", "c note")):
        (tmp_path / "f.cnf").write_text(changed)
        with pytest.raises(InputError, match="name that with --encoding"):
            puzzlesat.decode("f.cnf", "f.out")
    assert not (tmp_path / "ran").exists()


def test_a_suite_takes_classes_and_formulas_relative_to_itself(lab, tmp_path, monkeypatch):
    (tmp_path / "f.cnf").write_text("p cnf 2 1\n1 2 0\n")
    keys = {"instances": ["golfers:2-2-2", "f.cnf"], "encodings": ["lab.py:Pairs"], "task": "count"}
    (suite := tmp_path / "s.toml").write_text(
        "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items())
    )
    digests = [run.digest for run in read_suite("s.toml").runs]
    monkeypatch.chdir("/")
    records = puzzlesat.bench(suite).records
    assert [(r.encoding, r.answer) for r in records] == [("lab.py:Pairs", 3), ("default", 3)]
    assert [record.run for record in records] == digests
    lab.write_text(f"{LAB}\n")
    (tmp_path / "f.cnf").write_text("p cnf 2 1\n1 -2 0\n")
    assert not {run.digest for run in read_suite(suite).runs} & set(digests)


def test_results_carry_their_cost():
    search = puzzlesat.enumerate("steiner:7")
    list(search)
    refuted = puzzlesat.solve("golfers:4-3-5", symmetry="none", jobs=1)
    for result in (search, refuted, puzzlesat.count("steiner:7")):
        assert min(result.cost.seconds, result.cost.variables, result.cost.clauses) > 0
    assert refuted.cost.conflicts > 0
    assert refuted.cost.clauses == len(puzzlesat.encode("golfers:4-3-5").clauses)


@pytest.mark.slow
def test_a_file_may_import_matplotlib(run, tmp_path):
    (tmp_path / "lab.py").write_text(f"import matplotlib\n{LAB}")
    assert run("count", "golfers:3-2-2", "--encoding", "lab.py:TooStrict").stdout == "36\n"


@pytest.mark.parametrize("other", ["meet", "lab.py:Pairs"])
def test_an_answer_is_not_decoded_under_another_encoding(tmp_path, other):
    puzzlesat.encode("golfers:2-2-3", **STRICT).write("f.cnf")
    (tmp_path / "out").write_text("s UNSATISFIABLE\n")
    assert puzzlesat.decode("f.cnf", "out", **STRICT).restricted_by == ("encoding",)
    with pytest.raises(InputError, match="it is of TooStrict"):
        puzzlesat.decode("f.cnf", "out", encoding=other)


def test_a_file_that_ctrl_c_cut_short_is_run_again(lab):
    stop = "import os\nif os.path.exists('stop'):\n    raise KeyboardInterrupt\n"
    lab.write_text(stop + LAB)
    lab.with_name("stop").touch()
    with pytest.raises(KeyboardInterrupt):
        puzzlesat.count("golfers:3-2-2", encoding="lab.py:Pairs")
    lab.with_name("stop").unlink()
    assert puzzlesat.count("golfers:3-2-2", encoding="lab.py:Pairs").count == 60
