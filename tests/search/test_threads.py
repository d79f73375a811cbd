"""Searches from a program that has threads."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import puzzlesat
from own_encodings import LAB, Pairs, avoiding

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere workers are spawned")
MEETINGS = []


class Changing(Pairs):
    def rules(self):
        super().rules()
        self.formula.extend([self.meets(*meeting)] for meeting in MEETINGS)


def test_threads_never_fork_and_a_local_class_still_arrives(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with ThreadPoolExecutor(2) as pool:
        own = pool.submit(puzzlesat.count, "golfers:3-2-2", encoding=avoiding(1, 6), jobs=1)
        usual = pool.submit(puzzlesat.solve, "steiner:7", jobs=1)
    assert (own.result().count, usual.result().status) == (36, "sat")


def test_a_mistake_keeps_its_file_and_line_in_a_new_interpreter(tmp_path):
    (path := tmp_path / "my lab.v2.py").write_text(LAB.replace("size - 1", "size - one"))
    with (
        ThreadPoolExecutor(1) as pool,
        pytest.raises(puzzlesat.InputError, match=r"my lab\.v2\.py, line 25"),
    ):
        pool.submit(puzzlesat.count, "golfers:2-2-2", encoding=f"{path}:Pairs").result()


def test_a_search_outlives_the_thread_that_began_it(monkeypatch):
    monkeypatch.setattr("puzzlesat.search.processes.RETRIES", 0)
    plans = iter(puzzlesat.enumerate("jugs:8,5,3", goal="4,4,0", jobs=1))
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(next, plans).result()
    assert len({first, *plans}) == 16


def test_a_class_may_change_between_calls(monkeypatch):
    assert puzzlesat.solve("golfers:3-2-2", encoding=Changing).status == "sat"
    assert puzzlesat.count("golfers:3-2-2", encoding=Changing).count == 60
    monkeypatch.setattr(sys.modules[__name__], "MEETINGS", [(0, 1, 1)])
    assert puzzlesat.count("golfers:3-2-2", encoding=Changing).count == 24


@pytest.mark.slow
def test_a_script_with_threads_needs_no_guard(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import puzzlesat, threading\n"
        "print('once')\n"
        "threading.Thread(target=lambda: print(puzzlesat.count('steiner:7').count)).start()\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("once\n30\n", "")
