import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

STORED = Path(__file__).parent.parent / "stored" / "certificates-1"


@pytest.fixture
def proofs(tmp_path):
    return shutil.copytree(STORED / "classes", tmp_path / "p")


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/")), ids=lambda folder: folder.name)
def test_stored_certificates_keep_their_verdicts(run_forked, folder):
    result = run_forked("check", folder)
    assert (result.returncode, result.stdout) == (0, folder.with_suffix(".txt").read_text())


def test_a_step_that_fails_is_exit_code_1_and_exports_nothing(run_forked, proofs):
    head = proofs / "certificate.json"
    head.write_text(head.read_text().replace('"count": 465', '"count": 466'))
    result = run_forked("check", "p", "--json", "--export", "pairs")
    verdict = json.loads(result.stdout)
    assert (result.returncode, verdict["valid"], verdict["trusted"]) == (1, False, [])
    assert [path.name for path in proofs.parent.iterdir()] == ["p"]


@pytest.mark.parametrize(
    ("words", "text", "complaint"),
    [
        ("nowhere", None, "is not a folder"),
        (".", None, "holds no plain file certificate.json"),
        ("p", "[", "malformed"),
        ("p", '{"version": 2}', "version 2 is unknown"),
        ("p", '{"version": 1, "count": 0, "instance": {"problem": "event:9"}}', "no certificates"),
        ("p --export p", None, "already holds proofs"),
        ("p -o p/graph.jsonl", None, "would overwrite"),
    ],
)
def test_what_cannot_be_read_is_exit_code_2(run_forked, proofs, words, text, complaint):
    if text:
        (proofs / "certificate.json").write_text(text)
    result = run_forked("check", *words.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert complaint in result.stderr
    assert (proofs / "graph.jsonl").read_bytes() == (STORED / "classes/graph.jsonl").read_bytes()


def test_time_runs_out(run_forked, proofs):
    assert run_forked("check", "p", "--timeout", "1e-6").returncode == 3


def test_the_proof_checker_in_python_is_enough():
    program = "import sys, puzzlesat; sys.modules['cdclkit_native'] = None; "
    program += f"assert puzzlesat.check({str(STORED / 'formula')!r}, jobs=1).valid"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
