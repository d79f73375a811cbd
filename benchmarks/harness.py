"""What the benchmark scripts share: measured runs, and the pages they write to results/."""

import os
import platform
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

from puzzlesat.benchmark.machine import processor
from puzzlesat.files import replacing
from puzzlesat.search.processes import available_cores

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"
_SAMPLE_SECONDS = 0.05
_SECONDS_TO_FIND_AGAIN = 600
# These would slow clingo's printing, and our start-up.
_USUAL_PYTHON = {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Measured:
    """`peak_mb` sums resident memory over the process tree. `code` is None after the limit."""

    seconds: float
    peak_mb: float
    code: int | None
    stdout: str
    stderr: str


def run(
    command: list[str], timeout: float, stdout: Path | None = None, cwd: Path | str | None = None
) -> Measured:
    """Run a command for at most `timeout` seconds. Output sent to `stdout` is not read back."""
    # Files and not pipes, so that the command never waits for us to read.
    with (
        stdout.open("wb") if stdout else tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
        ThreadPoolExecutor(1) as waiter,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            cwd=cwd,
            env=os.environ | _USUAL_PYTHON,
            start_new_session=True,
        )
        root, peak = psutil.Process(process.pid), 0
        # A thread notes the moment of the exit, which sampling alone would round up.
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        try:
            while not ended.done() and (elapsed := time.perf_counter() - start) < timeout:
                peak = max(peak, _resident_bytes(root))
                wait([ended], min(_SAMPLE_SECONDS, 0.005 + elapsed / 10, timeout - elapsed))
            in_time = ended.done()
        finally:
            _kill(root)
        code, end = ended.result()
        out.seek(0)
        err.seek(0)
        return Measured(
            end - start,
            peak / 1e6,
            code if in_time else None,
            "" if stdout else out.read().decode(errors="replace"),
            err.read().decode(errors="replace"),
        )


def _tree(root: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [root, *root.children(recursive=True)]
    return []


def _resident_bytes(root: psutil.Process) -> int:
    total = 0
    for process in _tree(root):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _kill(root: psutil.Process) -> None:
    for process in _tree(root):  # workers may have left the process group
        with suppress(psutil.Error):
            process.kill()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(root.pid, signal.SIGKILL)


def puzzlesat(words: str) -> list[str]:
    return [sys.executable, "-m", "puzzlesat_cli", *shlex.split(words)]


def save_base_blocks(problem: str) -> str:
    """Solve, keep the base blocks in results/designs/ with their command, and give a link."""
    words, name = f"solve {problem} --format base", problem.replace(":", "-") + ".txt"
    measured = run(puzzlesat(words), _SECONDS_TO_FIND_AGAIN)
    assert measured.code == 0, measured
    (RESULTS / "designs").mkdir(exist_ok=True)
    (RESULTS / "designs" / name).write_text(f"# puzzlesat {words}\n{measured.stdout}")
    return f"[{name}](designs/{name})"


def peer(name: str, *words: object) -> list[str]:
    return [sys.executable, str(ROOT / "benchmarks" / "peers" / f"{name}.py"), *map(str, words)]


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, without a final newline."""
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |"
        for row in [header, ["---"] * len(header), *rows]
    )


def machine() -> str:
    return (
        f"{processor()}, {available_cores()} cores, "
        f"Python {platform.python_version()}, PySAT {version('python-sat')}"
    )


def write_result(name: str, title: str, body: str) -> None:
    """Write results/NAME.md, with the command that is running and the machine it runs on."""
    command = shlex.join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:]])
    page = f"# {title}\n\nRegenerate with `{command}`.\n\nMachine: {machine()}.\n\n{body.strip()}\n"
    RESULTS.mkdir(exist_ok=True)
    with replacing(RESULTS / f"{name}.md") as file:
        file.write(page.encode())
