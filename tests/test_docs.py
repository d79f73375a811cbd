"""Runs the examples of the manual. The blocks of a page share a folder, in the order written.

A `console` block holds commands after "$ " and their output, where "..." matches anything.
A `pycon` block is a doctest. A `python` block is run, and later blocks see its names. One
that begins with a comment such as `# lab.py` is also added to that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlesat
from puzzlesat_cli.main import VERBS
from puzzlesat_cli.main import puzzlesat as program
from support import need

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|pycon|python)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:[^\n]*<<'EOF'\n.*?^EOF|[^\n]*))\n(.*?)(?=^\$ |\Z)", re.M | re.S)


def run_commands(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for command, expected in COMMAND.findall(block):
        for solver in {"cadical", "minisat"} & set(re.findall(r"\w+", command)):
            need(solver)
        shown = subprocess.run(
            ["bash", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=environment,
        ).stdout
        matches = doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS)
        assert matches, f"$ {command}\n{shown}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "instances", "instances")
    # Workers find a documented class by its module.
    module = type(sys)("manual")
    monkeypatch.setitem(sys.modules, "manual", module)
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            run_commands(block)
        elif language == "python":
            exec(block, vars(module))
            if named := re.match(r"# (\w+\.py)", block):
                with open(named[1], "a") as file:
                    file.write(f"{block}\n\n")
        else:
            test = doctest.DocTestParser().get_doctest(block, vars(module), page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            vars(module).update(test.globs)


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("results/*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_flag_and_public_name_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    flags = {
        min(option.opts, key=len)
        for verb in VERBS
        for option in program.get_command(None, verb).params
        if option.opts[0].startswith("-")
    }
    assert [word for word in (*flags, *puzzlesat.__all__) if word not in manual] == []


def test_the_list_of_verbs_agrees_with_their_help():
    assert {verb: program.get_command(None, verb).help.splitlines()[0] for verb in VERBS} == VERBS
