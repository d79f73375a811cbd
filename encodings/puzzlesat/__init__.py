"""SAT encodings for water jugs, block designs, and schedules such as Kirkman's.

The names below are the whole public interface. Every submodule is private.
"""

import importlib
from typing import TYPE_CHECKING

from puzzlesat.problems.solutions import Pictured as _Pictured


def _notebook_picture(subject: object) -> str | None:
    from puzzlesat.pictures.picture import notebook_picture

    return notebook_picture(subject)


_Pictured.painter = _notebook_picture

if TYPE_CHECKING:
    from puzzlesat.benchmark.bench import bench as bench
    from puzzlesat.benchmark.bench import export_suite as export_suite
    from puzzlesat.benchmark.scores import Benchmark as Benchmark
    from puzzlesat.cnf.formula import FamilySize as FamilySize
    from puzzlesat.cnf.status import Status as Status
    from puzzlesat.errors import InputError as InputError
    from puzzlesat.errors import Interrupted as Interrupted
    from puzzlesat.errors import PuzzlesatError as PuzzlesatError
    from puzzlesat.errors import SearchError as SearchError
    from puzzlesat.errors import TooLargeError as TooLargeError
    from puzzlesat.families.blocks.encoding import BlockEncoding as BlockEncoding
    from puzzlesat.families.jugs.levels import JugEncoding as JugEncoding
    from puzzlesat.families.schedules.encoding import ScheduleEncoding as ScheduleEncoding
    from puzzlesat.pictures.handout import handout as handout
    from puzzlesat.pictures.picture import picture as picture
    from puzzlesat.problems.designs import BlockDesign as BlockDesign
    from puzzlesat.problems.designs import Covering as Covering
    from puzzlesat.problems.designs import Frame as Frame
    from puzzlesat.problems.designs import Golfers as Golfers
    from puzzlesat.problems.designs import GroupDivisible as GroupDivisible
    from puzzlesat.problems.designs import Kirkman as Kirkman
    from puzzlesat.problems.designs import Packing as Packing
    from puzzlesat.problems.designs import Steiner as Steiner
    from puzzlesat.problems.designs import Sylvester as Sylvester
    from puzzlesat.problems.events import Event as Event
    from puzzlesat.problems.jugs import Jugs as Jugs
    from puzzlesat.problems.jugs import Move as Move
    from puzzlesat.problems.solutions import Assignment as Assignment
    from puzzlesat.problems.solutions import BlockSystem as BlockSystem
    from puzzlesat.problems.solutions import LargeSet as LargeSet
    from puzzlesat.problems.solutions import Plan as Plan
    from puzzlesat.problems.solutions import Schedule as Schedule
    from puzzlesat.problems.solutions import Solution as Solution
    from puzzlesat.problems.specs import parse_problem as parse_problem
    from puzzlesat.results import ActionReport as ActionReport
    from puzzlesat.results import Answer as Answer
    from puzzlesat.results import Audit as Audit
    from puzzlesat.results import Classification as Classification
    from puzzlesat.results import Count as Count
    from puzzlesat.results import IsomorphismClass as IsomorphismClass
    from puzzlesat.search.cost import Cost as Cost
    from puzzlesat.verbs.audit import audit as audit
    from puzzlesat.verbs.check import Check as Check
    from puzzlesat.verbs.check import check as check
    from puzzlesat.verbs.classify import classify as classify
    from puzzlesat.verbs.count import count as count
    from puzzlesat.verbs.decode import decode as decode
    from puzzlesat.verbs.encode import Encoded as Encoded
    from puzzlesat.verbs.encode import encode as encode
    from puzzlesat.verbs.enumerate import Enumeration as Enumeration
    from puzzlesat.verbs.enumerate import enumerate as enumerate
    from puzzlesat.verbs.sample import Sample as Sample
    from puzzlesat.verbs.sample import sample as sample
    from puzzlesat.verbs.solve import solve as solve
    from puzzlesat.verbs.verify import Report as Report
    from puzzlesat.verbs.verify import verify as verify
    from puzzlesat.verifier.violation import Violation as Violation

    __version__: str
else:
    # Names load on first use, so that a command starts without the parts it does not need.
    _MODULES = {
        "benchmark.scores": ["Benchmark"],
        "cnf.status": ["Status"],
        "families.schedules.encoding": ["ScheduleEncoding"],
        "families.blocks.encoding": ["BlockEncoding"],
        "families.jugs.levels": ["JugEncoding"],
        "errors": ["InputError", "Interrupted", "PuzzlesatError", "SearchError", "TooLargeError"],
        "pictures.handout": ["handout"],
        "pictures.picture": ["picture"],
        "problems.designs": [
            "BlockDesign",
            "Covering",
            "Frame",
            "Golfers",
            "GroupDivisible",
            "Kirkman",
            "Packing",
            "Steiner",
            "Sylvester",
        ],
        "problems.events": ["Event"],
        "problems.jugs": ["Jugs", "Move"],
        "problems.solutions": [
            "Assignment",
            "BlockSystem",
            "LargeSet",
            "Plan",
            "Schedule",
            "Solution",
        ],
        "problems.specs": ["parse_problem"],
        "benchmark.bench": ["bench", "export_suite"],
        "search.cost": ["Cost"],
        "verbs.audit": ["audit"],
        "verbs.check": ["Check", "check"],
        "verbs.classify": ["classify"],
        "verbs.count": ["count"],
        "verbs.decode": ["decode"],
        "verbs.encode": ["Encoded", "encode"],
        "verbs.enumerate": ["Enumeration", "enumerate"],
        "cnf.formula": ["FamilySize"],
        "results": [
            "ActionReport",
            "IsomorphismClass",
            "Answer",
            "Audit",
            "Classification",
            "Count",
        ],
        "verbs.sample": ["Sample", "sample"],
        "verbs.solve": ["solve"],
        "verbs.verify": ["Report", "verify"],
        "verifier.violation": ["Violation"],
    }
    __all__ = [name for names in _MODULES.values() for name in names]

    def _with_options(name: str, value: object) -> object:
        from puzzlesat.options import described

        if options := described(name):
            value.__doc__ = f"{(value.__doc__ or '').rstrip()}\n\n    Options:{options}\n"
        return value

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version(__name__)
        for module, names in _MODULES.items():
            if name in names:
                value = getattr(importlib.import_module(f"{__name__}.{module}"), name)
                return globals().setdefault(name, _with_options(name, value))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
