"""No run replaces its own input, or a file that another run is writing."""

import errno
import os
import re
import signal
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import puzzlesat
from own_encodings import LAB
from puzzlesat import InputError
from puzzlesat.files import appending, replacing, reserved
from puzzlesat.verbs.listing import open_listing
from support import start, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses locks and /proc")
SUITE = 'version = 1\ninstances = [{name = "a", problem = "steiner:7", encodings = ["blocks"]}]'
OUT = "a.blocks.cnf"  # as the suite's export names it
WRITERS = [
    f"enumerate steiner:7 -o {OUT}",
    f"enumerate steiner:7 -o {OUT} --checkpoint c",
    f"enumerate steiner:7 --checkpoint {OUT}",
    f"solve steiner:7 -o {OUT}",
    "count steiner:7 -o link",
    f"classify steiner:7 -o ./{OUT}",
    f"encode steiner:7 -o {OUT}",
    f"verify s.toml -o {OUT}",
    f"audit steiner:7 -o {OUT}",
    f"decode s.toml s.toml -o {OUT}",
    f"bench s.toml -o {OUT}",
    "bench s.toml --export .",
    "bench s.toml --plot link.svg",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_flock(monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    monkeypatch.setattr("fcntl.flock", flock)


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize("holder", [replacing, appending, reserved])
@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.sweep
def test_an_output_in_use_is_refused(run_forked, monkeypatch, command, holder, exists):
    monkeypatch.setattr("puzzlesat.locks._PAUSE", 0)
    Path("s.toml").write_text(SUITE)
    for link in ("link", "link.svg"):
        os.symlink(OUT, link)
    if exists:
        Path(OUT).touch()
    with holder(OUT) as file:
        result = run_forked(*command.split())
        if file:
            file.write(b"ours")
    assert result.returncode == 2
    assert re.fullmatch(r"puzzlesat: another run .*is writing \S+\n", result.stderr)
    assert not file or Path(OUT).read_bytes() == b"ours"
    assert {*os.listdir()} <= {OUT, "s.toml", "link", "link.svg"}


@contextmanager
def running(folder, *options):
    """An enumeration that is killed once the block ends, and has written something before it."""

    def has_written():
        try:
            files = [fd.stat() for fd in Path(f"/proc/{process.pid}/fd").iterdir()]
        except FileNotFoundError:
            return False
        return any(
            f.st_size > 50_000 and f.st_dev == os.stat(".").st_dev
            for f in files
            if f.st_mtime >= begun
        )

    begun = os.stat(".").st_mtime
    with start(folder, "enumerate", "golfers:5-2-9", "--jobs", 1, *options) as process:
        try:
            wait_until(has_written)
            process.send_signal(signal.SIGSTOP)
            yield
        finally:
            process.kill()


def test_a_plain_run_leaves_the_output_of_a_running_search_alone(run_forked, tmp_path):
    with running(tmp_path, "--checkpoint", "c", "-o", "all.jsonl"):
        before = Path("all.jsonl").read_bytes()
        assert run_forked("enumerate", "steiner:7", "-o", "all.jsonl").returncode == 2
        assert Path("all.jsonl").read_bytes().startswith(before)
    assert run_forked("count", "steiner:7", "-o", "c").returncode == 0
    assert sorted(os.listdir()) == ["all.jsonl", "c"]


def test_a_killed_run_leaves_no_draft(tmp_path):
    Path("secret").write_text("old")
    with running(tmp_path, "-o", "secret"):
        assert os.listdir() == ["secret"]
    assert (os.listdir(), Path("secret").read_text()) == (["secret"], "old")


def test_a_file_that_was_deleted_and_taken_by_another_run_is_left_to_it():
    Path("out").touch()
    first = replacing("out")
    first.__enter__().write(b"first")
    os.unlink("out")
    with appending("out") as second:
        second.write(b"second")
        with pytest.raises(InputError, match="another run is writing"):
            first.__exit__(None, None, None)
    assert Path("out").read_bytes() == b"second"


def test_a_run_whose_file_was_replaced_by_another_program_says_so():
    with pytest.raises(InputError, match="moved or replaced"), appending("out"):
        Path("other").write_text("other")
        os.replace("other", "out")
    assert Path("out").read_text() == "other"


def test_a_list_that_a_shell_empties_is_not_finished():
    with (
        pytest.raises(InputError, match="another program changed"),
        open_listing("out", "json", "", True, None) as listing,
    ):
        listing.add([b"one\n"])
        Path("out").write_text("")
        listing.finish("complete\n")
    assert not Path("out").exists()


def test_a_hard_link_is_the_same_file():
    with appending("out"):
        os.link("out", "other")
        with pytest.raises(InputError, match="another run is writing"):
            puzzlesat.enumerate("steiner:7").write("other", checkpoint="c")


@pytest.mark.parametrize("can_link", [True, False])
@pytest.mark.parametrize("mode", [None, 0o600, 0o664])
def test_a_draft_has_no_name_and_its_file_keeps_the_rights(monkeypatch, mode, can_link):
    if not can_link:
        monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY)  # as an old kernel reads the flag
    name = "ü" * 127
    Path(name).touch()
    os.chmod(name, mode or (mode_of_new := stat.S_IMODE(os.stat(name).st_mode)))
    if mode is None:
        os.unlink(name)
    with replacing(name) as file:
        file.write(b"new")
        file.flush()
        assert not any(map(os.path.getsize, os.listdir()))
    assert (os.listdir(), Path(name).read_text()) == ([name], "new")
    assert stat.S_IMODE(os.stat(name).st_mode) == (mode or mode_of_new)


def test_without_flock_runs_work_and_still_exclude_each_other(no_flock):
    assert puzzlesat.enumerate("steiner:7").write("out", checkpoint="c").count == 30
    for holder in (replacing, appending, reserved):
        with holder("out"), pytest.raises(InputError, match=f"if process {os.getpid()} on"):
            puzzlesat.encode("steiner:7").write("out")
    assert sorted(os.listdir()) == ["c", "out"]


def test_without_flock_only_a_dead_process_of_this_machine_is_overruled(no_flock):
    Path(".out.lock").write_text("99999999 0 elsewhere\n")
    with pytest.raises(InputError, match=r"on elsewhere has ended, delete .*\.out\.lock"):
        puzzlesat.encode("steiner:7").write("out")
    Path(".out.lock").write_text(f"99999999 0 {os.uname().nodename}\n")
    puzzlesat.encode("steiner:7").write("out")
    assert os.listdir() == ["out"]


PLAYED = "Round 1: 1 2 | 3 4\n"
EVENT = {"size": 2, "rounds": 2}


@pytest.mark.parametrize(
    ("verb", "problem", "options", "text"),
    [
        ("enumerate", "in.cnf", {}, "p cnf 1 0\n"),
        ("enumerate", "in.toml", {}, 'version = 1\nproblem = "steiner:7"\n'),
        ("encode", "in.toml", {}, 'version = 1\nproblem = "steiner:7"\n'),
        ("enumerate", "golfers:2-2-3", {"given": "in.txt"}, PLAYED),
        ("enumerate", "golfers:2-2-9", {"given": "in.txt"}, PLAYED),
        ("encode", "golfers:2-2-3", {"given": "in.txt"}, PLAYED),
        ("enumerate", "golfers:2-2-3", {"names": "in.txt"}, "Al\nBo\nCy\nDi\n"),
        ("encode", "event:4", {"apart": "in.txt", **EVENT}, "1, 2\n"),
        ("encode", "event:4", {"hosts": "in.txt", **EVENT}, "1\n"),
        ("encode", "golfers:2-2-3", {"encoding": "in.py:Pairs"}, LAB),
        ("enumerate", "steiner:7", {"solver_command": "sh in.sh"}, "exit\n"),
    ],
)
def test_write_spares_the_inputs(verb, problem, options, text):
    path = Path(re.search(r"in\.\w+", f"{problem} {options}")[0]).absolute()
    path.write_text(text)
    result = getattr(puzzlesat, verb)(problem, **options)
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    os.symlink(path, "link")
    for output in (path, f"../{path.name}", "link"):
        with pytest.raises(InputError, match="would overwrite"):
            result.write(output)
    assert path.read_text() == text


def test_a_solvers_script_is_an_input_of_the_command(run_forked):
    Path("s.sh").write_text("echo s UNSATISFIABLE\n")
    result = run_forked("count", "steiner:7", "--solver-command", "sh s.sh", "-o", "s.sh")
    assert (result.returncode, Path("s.sh").read_text()) == (2, "echo s UNSATISFIABLE\n")


def test_a_benchmark_spares_the_files_of_its_suite():
    Path("s.toml").write_text(SUITE.replace("}]", f'}}, {{problem = "{OUT}"}}]'))
    Path(OUT).write_text("p cnf 1 0\n")
    os.symlink("s.toml", "s.svg")
    with pytest.raises(InputError, match="would overwrite"):
        puzzlesat.export_suite("s.toml", ".")
    with pytest.raises(InputError, match="would overwrite"):
        puzzlesat.bench("s.toml", plot="s.svg")
    assert Path(OUT).read_text() == "p cnf 1 0\n"


def test_proofs_do_not_replace_those_of_a_run_that_finished_first():
    slower = iter(puzzlesat.enumerate("steiner:7", proof="proofs"))
    next(slower)
    puzzlesat.solve("jugs:5,3", tap=True, goal="4", proof="proofs")
    with pytest.raises(InputError, match="already holds proofs"):
        list(slower)
    assert sorted(os.listdir("proofs")) == ["certificate.json", "distances.jsonl"]
