import subprocess
import sys
from pathlib import Path

import pytest

import puzzlesat

ROOT = Path(__file__).parent.parent


def test_every_public_name_loads():
    names = [name for name in puzzlesat.__all__ if name != "Solution"]
    assert [getattr(puzzlesat, name).__name__ for name in names] == names
    assert isinstance(puzzlesat.BlockSystem(()), puzzlesat.Solution)


def test_python_starts_with_the_checkout_on_its_path():
    assert subprocess.run([sys.executable, "-c", ""], env={"PYTHONPATH": ROOT}).returncode == 0


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "puzzlesat_cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"sympy", "igraph", "rich", "pysat", "matplotlib", "distributed"}
    assert "puzzlesat.verbs" not in loaded


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works_outside_the_checkout(tmp_path, source):
    def run(*words):
        return subprocess.run(words, cwd=tmp_path, check=True, capture_output=True, text=True)

    run(sys.executable, "-m", "venv", "venv")
    if source == "wheel":
        run("venv/bin/pip", "wheel", "--no-deps", ROOT)
    package = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    run("venv/bin/pip", "install", package)
    run("venv/bin/puzzlesat", "solve", "kirkman:15", "-o", "week.csv")
    assert "Kirkman triple system" in run("venv/bin/puzzlesat", "verify", "week.csv").stdout
