"""Runs that are stopped, killed and resumed."""

import json
import os
import pty
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import puzzlesat
from own_encodings import LAB
from puzzlesat import SearchError
from puzzlesat.search import conquer
from support import PROGRAM, need, start, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
slow = pytest.mark.slow
LONG = "enumerate golfers:4-2-6 --checkpoint c.json -o all.jsonl"
# Six rounds force the seventh, and any round of the 6,240 full round robins can be left out.
LONG_COUNT = 7 * 6240


def descendants(pid):
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except FileNotFoundError:
        return []
    return [found for child in children for found in (int(child), *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_each_solution_once(path):
    *lines, summary = path.read_text().splitlines()
    assert json.loads(summary).items() >= {"count": LONG_COUNT, "complete": True}.items()
    assert len(lines) == len(set(lines)) == LONG_COUNT
    assert all(line.startswith('{"solution"') and line.endswith("]]]}}") for line in lines)


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=slow), signal.SIGKILL]
)
@pytest.mark.parametrize("outside", [False, True])
@pytest.mark.sweep
def test_a_signal_leaves_no_process(tmp_path, number, outside):
    need("cadical")
    wrapped = """sh -c 'touch started; timeout 999 cadical -q "$0"; exit $?'"""
    options = ["--solver-command", wrapped, "--symmetry", "none"] * outside
    process = start(tmp_path, "solve", "golfers:7-5-8", "--json", "--jobs", 2, *options)
    wait_until(lambda: not outside or (tmp_path / "started").exists())
    least = 5 if outside else 2  # a worker, its guard, the script, timeout and the solver
    family = wait_until(lambda: len(found := descendants(process.pid)) >= least and found)
    process.send_signal(number)
    output, errors = process.communicate()
    wait_until(lambda: not any(map(is_running, family)))
    if number != signal.SIGKILL:
        assert (process.returncode, json.loads(output)["status"], errors) == (130, "unknown", "")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_an_interrupted_enumeration_says_what_it_found(tmp_path, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    process = start(tmp_path, "enumerate", "golfers:5-2-9", "--json")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    *others, summary = process.stdout.readlines()
    assert process.wait() == 130
    assert json.loads(summary).items() >= {"count": len(others) + 1, "complete": False}.items()


@pytest.mark.parametrize("unbuffered", ["", pytest.param("1", marks=slow)])
def test_an_interrupt_does_not_wait_for_a_stuck_reader(tmp_path, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with start(tmp_path, "enumerate", "golfers:5-2-9", "--json") as process:
        process.stdout.readline()  # of a batch that is larger than the pipe
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == 130


@pytest.mark.parametrize("command", ["enumerate golfers:5-2-9", "encode kirkman:21"])
def test_a_closed_pipe_ends_quietly(tmp_path, command):
    process = start(tmp_path, *command.split())
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(
        [*PROGRAM, "solve", "golfers:7-5-8", "--timeout", "2"], stderr=theirs, env=environment
    )
    assert b" s  " in os.read(ours, 1 << 16)


@pytest.mark.parametrize("number", [pytest.param(signal.SIGINT, marks=slow), signal.SIGKILL])
def test_a_stopped_enumeration_goes_on(run, tmp_path, number):
    process, checkpoint = start(tmp_path, *LONG.split(), "--jobs", 1), tmp_path / "c.json"
    wait_until(lambda: checkpoint.exists() and json.loads(checkpoint.read_text())["found"]["count"])
    process.send_signal(signal.SIGSTOP)
    for verb in (
        puzzlesat.count,
        lambda spec, **options: puzzlesat.enumerate(spec).write(**options),
    ):
        with pytest.raises(puzzlesat.InputError, match="another run is writing"):
            verb("golfers:4-2-6", checkpoint=checkpoint)
    process.send_signal(number)
    process.send_signal(signal.SIGCONT)
    process.communicate()
    assert json.loads(checkpoint.read_text())["work"]
    for _ in range(2):  # the second run finds nothing left to do
        assert run(*LONG.split()).returncode == 0
        assert_each_solution_once(tmp_path / "all.jsonl")


@slow
def test_a_limit_or_a_timeout_is_a_pause_too(run, tmp_path):
    assert run(*LONG.split(), "--limit", 10_001).returncode == 0
    assert len((tmp_path / "all.jsonl").read_text().splitlines()) == 10_002
    assert run(*LONG.split(), "--timeout", 0.4).returncode in (0, 3)
    assert run(*LONG.split(), "--jobs", 1).returncode == 0
    assert_each_solution_once(tmp_path / "all.jsonl")


@pytest.mark.parametrize("verb", [puzzlesat.count, puzzlesat.classify])
@pytest.mark.parametrize("symmetry", [pytest.param(None, marks=slow), "cyclic:7"])
def test_counting_goes_on_from_a_checkpoint(tmp_path, monkeypatch, verb, symmetry):
    expected = verb("kirkman:15", symmetry=symmetry)
    real = conquer.CubeAndConquer.run

    def one_task(self):
        for digested in real(self):
            yield digested
            if digested and self.unfinished():
                raise TimeoutError

    monkeypatch.setattr(conquer.CubeAndConquer, "run", one_task)
    monkeypatch.setattr(conquer, "MOST_MODELS", 40)
    results = [verb("kirkman:15", symmetry=symmetry, checkpoint=tmp_path / "c") for _ in range(2)]
    assert not results[0].complete
    monkeypatch.undo()
    assert (
        verb("kirkman:15", symmetry=symmetry, checkpoint=tmp_path / "c").message == expected.message
    )


@pytest.mark.parametrize(
    ("command", "damage", "cause"),
    [
        ("enumerate steiner:9", None, "another search"),
        ("enumerate kirkman:9 --encoding blocks", None, "its encoding"),
        ("enumerate kirkman:9 --format csv", None, "its format"),
        ("count kirkman:9", None, "its command"),
        ("enumerate kirkman:9", ("c.json", '"count":840', '"count":839'), "damaged"),
        ("enumerate kirkman:9", ("c.json", '"version":3', '"version":4'), "version 4"),
        ("enumerate kirkman:9", ("c.json", "{", ""), "not a puzzlesat checkpoint"),
        ("enumerate kirkman:9", ("all.txt", "Round", "round"), "was changed"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_untouched(
    run_forked, tmp_path, command, damage, cause
):
    puzzlesat.enumerate("kirkman:9").write(tmp_path / "all.txt", "text", tmp_path / "c.json")
    if damage:
        path = tmp_path / damage[0]
        path.write_text(path.read_text().replace(*damage[1:], 1))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run_forked(*command.split(), "--checkpoint", "c.json", "-o", "all.txt")
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_worker_that_dies_costs_a_retry(tmp_path):
    process = start(tmp_path, *LONG.split(), "--jobs", 2)
    wait_until(
        lambda: (tmp_path / "all.jsonl").exists() and (tmp_path / "all.jsonl").stat().st_size
    )
    os.kill(descendants(process.pid)[0], signal.SIGKILL)
    assert process.wait() == 0
    assert_each_solution_once(tmp_path / "all.jsonl")


def test_running_out_of_memory_is_one_line(run_forked, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr("puzzlesat.verbs.count.prepare", exhausted)
    done = run_forked("count", "kirkman:9")
    assert (done.returncode, done.stderr) == (4, "puzzlesat: out of memory\n")


def test_workers_that_keep_dying_are_an_error(monkeypatch):
    monkeypatch.setattr(conquer, "visit", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    with pytest.raises(SearchError, match="died 3 times"):
        puzzlesat.count("kirkman:9")


# A call that holds the interpreter lock for years, as a solver may. Its worker must still answer.
BUSY = """
import functools, os, sys, distributed
from puzzlesat.search.cluster import _run
client = distributed.Client(sys.argv[1])
endless = client.submit(_run, functools.partial(sum, range(1 << 60)))
while not any(client.run(lambda dask_worker: len(dask_worker.active_threads)).values()):
    pass
assert client.run(os.getpid) and not endless.done()
"""


@contextmanager
def cluster_on_loopback(folder, *worker_words):
    """No client runs in this process: its threads would stay, and stop later tests from forking."""

    def dask(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        loopback = ["--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(command + loopback, cwd=folder, start_new_session=True, **quiet)

    card = folder / "scheduler.json"
    cluster = [dask("scheduler", "--port", "0", "--scheduler-file", card)]
    try:
        cluster += [
            dask("worker", "--scheduler-file", card, "--nthreads", "1", *worker_words)
            for _ in range(2)
        ]
        stored = wait_until(lambda: card.exists() and card.read_text().endswith("}") and card)
        yield json.loads(stored.read_text())["address"], cluster[1:]
    finally:
        for member in cluster:
            os.killpg(member.pid, signal.SIGKILL)
            member.wait()


@pytest.mark.slow
def test_a_cluster_on_loopback_survives_the_loss_of_a_worker(tmp_path):
    with cluster_on_loopback(tmp_path, "--no-nanny") as (address, workers):
        process = start(tmp_path, *LONG.split(), "--scheduler", address)
        output = tmp_path / "all.jsonl"
        wait_until(lambda: process.poll() or (output.exists() and output.stat().st_size))
        workers[0].kill()
        assert process.poll() is None
        assert process.wait() == 0
        assert_each_solution_once(output)


@slow
def test_a_cluster_keeps_a_busy_worker_and_runs_a_users_class(run, tmp_path):
    (far := tmp_path / "far").mkdir()
    (tmp_path / "lab.py").write_text(LAB)
    (tmp_path / "typo.py").write_text(LAB.replace("moved = min(", "moved = least("))
    with cluster_on_loopback(far) as (address, _):
        there = "--scheduler", address
        assert (
            run("count", "golfers:3-2-2", "--encoding", "lab.py:TooStrict", *there).stdout == "36\n"
        )
        typo = run("solve", "jugs:3,2", "--tap", "--goal", 1, "--encoding", "typo.py:Table", *there)
        assert (typo.returncode, "typo.py, line" in typo.stderr) == (2, True)
        answer = json.loads(run("solve", "golfers:7-3-10", *there, "--json").stdout)
        assert (answer["status"], answer["symmetry"] != "none") == ("sat", True)

        assert subprocess.run([sys.executable, "-c", BUSY, address], timeout=100).returncode == 0


@pytest.mark.parametrize(("scheme", "code"), [("nonsense", 2), pytest.param("tcp", 3, marks=slow)])
def test_a_scheduler_that_is_not_there(run, scheme, code):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        result = run("solve", "kirkman:9", "--scheduler", address, "--timeout", 4)
    assert (result.returncode, len(result.stderr.splitlines())) == (code, 1)


@pytest.mark.parametrize(("setting", "seconds"), [({}, 30), ({"connect": "2 minutes"}, 120)])
def test_a_scheduler_gets_as_long_as_dask_gives_it(monkeypatch, setting, seconds):
    import dask.config

    def client(address, timeout, **_):
        raise OSError(f"waited {timeout:g} s")

    monkeypatch.setattr("distributed.Client", client)
    with (
        dask.config.set({f"distributed.comm.timeouts.{k}": v for k, v in setting.items()}),
        pytest.raises(puzzlesat.InputError, match=f"waited {seconds} s"),
    ):
        puzzlesat.count("kirkman:9", scheduler="tcp://127.0.0.1:1")
