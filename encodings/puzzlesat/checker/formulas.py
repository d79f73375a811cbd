"""Certificates about formulas that the checker did not write: a DIMACS file's, or a class's."""

from fractions import Fraction
from functools import partial

from puzzlesat.checker.clauses import refuted
from puzzlesat.checker.folder import Json, digest, require
from puzzlesat.checker.graph import Session, Step, cube_of


def count_models(session: Session, certificate: Json) -> Fraction:
    formulas: dict[str, list[int]] = certificate["formulas"]  # each with its projection

    def checker(line: Json) -> partial[Step]:
        name = line["formula"]
        return partial(_check_cube, session.folder.read(name), set(formulas[name]))

    values = session.values("graph.jsonl", checker)
    problem, names = certificate["instance"]["problem"], list(formulas)
    total = sum((values[name] for name in names), Fraction())
    which = f"{names[0]} (SHA-256 {session.folder.digests[names[0]]})"
    others = f" and {len(names) - 1} more state" if names[1:] else " states"
    session.trusted.append(f"that {which}{others} what is claimed of {problem}")
    unchecked = sorted({"classes", "solution", "multiplier"} & certificate.keys())
    session.trusted.extend(f"the {key} in certificate.json" for key in unchecked)
    return total * int(certificate.get("multiplier", 1))


def _check_cube(dimacs: bytes, projection: set[int], line: Json, proof: bytes) -> Step:
    rows = [list(map(int, row.split())) for row in dimacs.splitlines() if row[:1] not in b"cp"]
    require(all(row.index(0) == len(row) - 1 for row in rows), "a line is not one clause")
    clauses = [row[:-1] for row in rows]
    used = {abs(x) for clause in clauses for x in clause}
    shown, blocked = sorted(projection & used), []
    step = Step(line["formula"], cube=(cube := cube_of(line, max(used, default=0))))
    for true in map(set, line["models"]):
        model = {x if x in true else -x for x in used}
        require(not any(map(model.isdisjoint, clauses)), "a model breaks a clause")
        blocked.append([-x if x in true else x for x in shown])
        step.completions[digest(blocked[-1])] = Fraction(2 ** len(projection - used))
    step.dimacs = refuted([*clauses, *([x] for x in cube), *blocked], proof)
    return step
