"""A deadline or Ctrl-C that lands in C code comes out as itself."""

import signal
import subprocess
import sys
import time

import pytest

from puzzlesat.cnf.formula_graph import FormulaGraph
from puzzlesat.deadline import Deadline, alarm
from puzzlesat.symmetry.graphs import ColouredGraph

PAIRS = [(a, a + 1) for a in range(1, 20_000, 2)]  # BLISS would need hours for their symmetries


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.fixture(params=["has_symmetry", "key", "automorphism_count", "automorphism_generators"])
def bliss(request):
    if request.param == "has_symmetry":
        graph = FormulaGraph(("any", 0, pair) for pair in PAIRS)
        return lambda: graph.has_symmetry([1], [3])
    return getattr(ColouredGraph(0, [0] * 20_001, PAIRS), request.param)


def test_a_deadline_inside_bliss(bliss):
    with pytest.raises(TimeoutError), Deadline(0.2).enforced():
        bliss()


def test_ctrl_c_inside_bliss(bliss):
    with pytest.raises(KeyboardInterrupt), alarm(0.2, ctrl_c):
        bliss()


def test_a_deadline_is_one_whatever_the_code_that_it_cut_off_raises():
    with pytest.raises(TimeoutError), Deadline(0.01).enforced():
        try:
            time.sleep(60)
        except OSError:
            raise ValueError from None


def test_another_error_stays_what_it_is():
    with pytest.raises(SystemError), Deadline(60).enforced():
        raise SystemError from ValueError()


_CARDINALITY = """
import os, signal, subprocess, time
from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import Formula
from pysat.card import pycard

def encode_atmost(*arguments, real=pycard.encode_atmost):
    subprocess.Popen(["sh", "-c", f"sleep 0.02; kill -INT {os.getpid()}"])
    return real(*arguments)

signal.signal(signal.SIGINT, signal.default_int_handler)
pycard.encode_atmost = encode_atmost
try:
    Cardinality(Formula(len)).at_most(range(1, 1001), 500)
    time.sleep(60)
except KeyboardInterrupt:
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        print("both arrived")
"""


def test_ctrl_c_inside_a_cardinality_encoder_and_the_next_one():
    done = subprocess.run([sys.executable, "-c", _CARDINALITY], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("both arrived\n", "")
