"""The check of a whole certificate."""

from fractions import Fraction

from puzzlesat.checker.designs import count_designs
from puzzlesat.checker.folder import Json, digest, require
from puzzlesat.checker.formulas import count_models
from puzzlesat.checker.graph import Session
from puzzlesat.checker.jugs import count_plans
from puzzlesat.errors import InputError
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.specs import from_table

NAME, VERSION = "certificate.json", 1


def check_certificate(session: Session, certificate: Json) -> None:
    """Raises `Refused` if a step fails. Otherwise the session lists what was trusted."""
    if (version := certificate["version"]) != VERSION:
        raise InputError(f"certificate version {version!r:.20} is unknown; this release reads 1")
    claimed, total = certificate["count"], _count(session, certificate)
    require(total == claimed, f"the count is {total}, and not {claimed!r}")
    require(not (total and "solution" in certificate), "there is a better solution")
    # The steps above need no digest. These bind what is trusted, and show harmless damage too.
    require(session.folder.digests == certificate["files"], "a file is changed, or is not used")
    require(seal(certificate) == certificate["sha256"], f"{NAME} is changed")


def seal(certificate: Json) -> str:
    return digest({key: value for key, value in certificate.items() if key != "sha256"})


def _count(session: Session, certificate: Json) -> Fraction | int:
    if "formulas" in certificate:
        return count_models(session, certificate)
    problem = from_table(certificate["instance"])
    if isinstance(problem, Jugs):
        return count_plans(session, certificate, problem)
    if isinstance(problem, DesignProblem):
        return count_designs(session, certificate, problem)
    raise InputError(f"{problem} has no certificates")
