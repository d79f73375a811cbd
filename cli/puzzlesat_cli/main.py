"""The `puzzlesat` program: its verbs, and how each kind of ending becomes an exit code."""

import gc
import importlib
import signal
import sys
import traceback
from typing import NoReturn

import click

from puzzlesat.errors import InputError, SearchError
from puzzlesat.interrupts import STOP_SIGNALS
from puzzlesat.startup import own_this_process
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.streams import StuckOutput, open_missing_streams, say, silence

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # the imports make many, and hardly any garbage
# --help lists the verbs from here, since importing them would slow it down.
VERBS = {
    "solve": "Find one solution, or prove that there is none.",
    "enumerate": "List every solution once.",
    "count": "Count the solutions that enumerate would list.",
    "classify": "Give one solution of each isomorphism class.",
    "sample": "Draw solutions uniformly at random.",
    "encode": "Write a problem as DIMACS CNF.",
    "decode": "Decode and verify another solver's answer.",
    "verify": "Check a schedule, triple system, large set or jug plan from any source.",
    "check": "Check a certificate that --proof wrote.",
    "audit": "Check that an encoding has exactly the puzzle's solutions.",
    "bench": "Compare encodings and solvers on a suite of instances.",
}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(VERBS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = importlib.import_module(f"puzzlesat_cli.{cmd_name}").command
        return command


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlesat")
def puzzlesat() -> None:
    """Solve, enumerate and verify water-jug puzzles and schedules with SAT solvers.

    \b
    A PROBLEM is one of these words, or a TOML file that says the same:
      jugs:8,5,3      pour between jugs of these capacities (needs --goal)
      golfers:8-4-10  10 rounds of 8 groups of 4; no pair meets twice
      kirkman:15      rounds of triples; every pair meets exactly once
      steiner:13      triples that cover every pair once, without rounds
      steiner:3-4-8   blocks of 4 that cover every 3 of 8 players once
      design:2-7-3-2  any 2 of 7 players share 2 blocks of 3
      gdd:3-2^6       triples across 6 holes of 2; frame:3-2^7 has partial rounds
      covering:10-3-2 the fewest triples that hold every pair; also packing:11-3-2
      event:14        any headcount, with the fewest repeats (needs --size)
      sylvester:15    13 Kirkman weeks that use every triple once

    \b
    Examples:
      puzzlesat solve jugs:8,5,3 --goal 4,4,0
      puzzlesat solve kirkman:15
      puzzlesat solve event --names roster.xlsx --size 4 --rounds 5 -o plan.html
      puzzlesat enumerate kirkman:9 --limit 3
      puzzlesat encode kirkman:15 -o k.cnf
      puzzlesat verify schedule.csv

    \b
    Exit codes: 0 done; 1 none exists, or a rule is broken; 2 bad input;
    3 undecided; 4 a solver or worker failed; 130 interrupted.
    """


def main() -> NoReturn:
    # Termination cleans up as Ctrl-C does: workers end, and drafts of files are removed.
    for number in STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as by nohup
            signal.signal(number, signal.default_int_handler)
    open_missing_streams()
    own_this_process()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.set_int_max_str_digits(1_000_000)  # counts can be that long
    try:
        # Click's own main() would turn a closed pipe into exit code 1, which means "none exists".
        with puzzlesat.make_context("puzzlesat", sys.argv[1:]) as context:
            code = puzzlesat.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as ending:
        code = ending.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        code = Exit.BAD_INPUT
    except click.ClickException as error:
        code = _complain(error.format_message(), Exit.BAD_INPUT)
    except InputError as error:
        code = _complain(str(error), Exit.BAD_INPUT)
    except SearchError as error:
        code = _complain(str(error), Exit.FAILED)
    except KeyboardInterrupt:
        silence(sys.stdout)  # its reader may be stuck
        code = _complain("interrupted", Exit.INTERRUPTED)
    except MemoryError:
        code = _complain("out of memory", Exit.FAILED)
    except BrokenPipeError:
        silence(sys.stdout)
        code = Exit.DONE
    except (TimeoutError, StuckOutput):
        code = _complain("time ran out", Exit.UNDECIDED)
    except OSError as error:
        silence(sys.stdout)  # it may be the full disk, and Python would try it again at exit
        where = f"{error.filename}: " if error.filename else ""
        code = _complain(where + (error.strerror or str(error)), Exit.BAD_INPUT)
    except Exception:  # a fault of ours; Python's own exit code would mean "none exists"
        traceback.print_exc()
        code = Exit.FAILED
    gc.freeze()  # the last collection would visit every module, and free nothing that matters
    sys.exit(code)


def _complain(message: str, code: Exit) -> Exit:
    say("puzzlesat: " + " ".join(message.split()))
    return code
