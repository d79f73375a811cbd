"""From a verb's result to a certificate that the checker has passed."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from puzzlesat.checker.certificate import NAME, VERSION, check_certificate, seal
from puzzlesat.checker.folder import Folder, Json, Refused
from puzzlesat.checker.graph import Session
from puzzlesat.errors import SearchError, TooLargeError
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.family import Family
from puzzlesat.families.jugs.family import JugFamily
from puzzlesat.files import PathLike
from puzzlesat.formats.writers import to_json
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.rules import from_one
from puzzlesat.problems.solutions import Design, Solution, renamed
from puzzlesat.problems.specs import to_table
from puzzlesat.prover.designs import write_designs
from puzzlesat.prover.draft import Draft, drafting
from puzzlesat.prover.formulas import write_formulas
from puzzlesat.prover.plans import write_plans
from puzzlesat.results import Answer, Classification, Count
from puzzlesat.search.cube_claims import cube_claims
from puzzlesat.search.proofs import Claim, as_finished
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.words import NOTHING_TO_PROVE, plural

_MOST_MODELS = 1_000_000  # of a formula, each of which a certificate would list
_MOST_BITS = 10_000  # of a count; Python reads no much longer number from JSON


class _Uncertifiable(Exception):
    pass


def certify(
    family: Family,
    result: Answer | Count | Classification,
    folder: PathLike,
    workers: Workers,
    choice: SolverChoice,
    claims: Callable[[], list[Claim]] | None = None,
) -> str:
    """Write all of it or nothing, and say in words what was written.

    `claims` gives the formulas behind an answer of `solve`, in case they have to be trusted.
    """
    workers.abandon()
    certificate = _claimed(family, result)
    try:
        with drafting(folder) as draft:
            # An answer that needed no formula holds for the puzzle, whatever the encoding.
            is_general = _is_about_the_puzzle(family, result) or (claims and not claims())
            if not (is_general and _write_from_rules(family, certificate, draft, workers, choice)):
                _check_size(family, certificate["count"])
                formulas = claims() if claims else workers.call(partial(_claims, family, choice))
                certificate["formulas"] = write_formulas(formulas, draft, workers, choice)
            certificate["files"] = draft.digests()
            certificate["sha256"] = seal(certificate)
            text = _laid_out(certificate)
            session = Session(Folder(draft.path), partial(as_finished, workers))
            workers.describe = session.progress
            check_certificate(session, json.loads(text))
            draft.write(NAME, text.encode())  # only now, so that a killed run leaves none
    except _Uncertifiable as reason:
        return f"{NOTHING_TO_PROVE}: {reason}"
    except Refused as refusal:
        raise SearchError(f"the certificate of {family.problem} is refused: {refusal}") from None
    proofs = f" with {plural(draft.proofs, 'DRAT proof')}, checked by dratify"
    words = f"certificate in {folder}{proofs if draft.proofs else ', checked'}"
    return f"{words}; `check` lists what it trusts" if session.trusted else words


def _claimed(family: Family, result: Answer | Count | Classification) -> Json:
    """The question and the verb's answer to it. Nothing here is worked out anew."""
    certificate: Json = {"version": VERSION, "instance": to_table(family.problem), "count": 0}
    if isinstance(family, DesignFamily):
        action, given = family.recipe.action, family.recipe.given
        if not family.problem.rules.is_open:  # a group may name more rounds than were asked for
            certificate["instance"] = to_table(family.recipe.problem)
        if action:
            certificate["group"] = list(map(from_one, action.players))
        if action and action.rounds:
            certificate["group_on_rounds"] = list(map(from_one, action.rounds))
        if given:
            certificate["given"] = to_json(given)
        if action and family.refutation and family.problem.rules.weeks > 1:
            certificate["argument"] = family.refutation.reason
    if isinstance(family, JugFamily) and family.only_shortest:
        certificate["shortest"] = True
    if (multiplier := _multiplier(family)) != 1:
        certificate["multiplier"] = multiplier
    if isinstance(result, Classification):
        certificate["count"] = result.labelled
        certificate["classes"] = [
            {
                "solution": _numbered(family, found.solution),
                "automorphisms": found.automorphisms,
                "generators": list(map(from_one, found._described().permutations)),
            }
            for found in result.classes
        ]
    elif isinstance(result, Count):
        certificate["count"] = result.count
    elif result.solution:
        certificate["solution"] = _numbered(family, result.solution)
    return certificate


def _multiplier(family: Family) -> int:
    problem = family.problem
    return problem.multiplier if isinstance(problem, Cnf) and family.verb == "count" else 1


def _numbered(family: Family, solution: Solution) -> Json:
    if family.names and isinstance(solution, Design):
        numbers = {name: number for number, name in enumerate(family.names, 1)}
        solution = renamed(solution, numbers.__getitem__)
    return to_json(solution)


def _is_about_the_puzzle(family: Family, result: Answer | Count | Classification) -> bool:
    """Or else it is about what an encoding, or the breaking of symmetry, leaves of it."""
    if family.refutation:
        return True
    if not isinstance(result, Answer):
        return family.recipe.is_standard and family.recipe.breaking != "players"
    narrowing = family.restrictions() if result.solution else result.restricted_by
    return not {"encoding", "breaking"} & {*narrowing}


def _write_from_rules(
    family: Family, certificate: Json, draft: Draft, workers: Workers, choice: SolverChoice
) -> bool:
    """False if the checker has no model of the problem, or that is too large."""
    with suppress(TooLargeError), draft.undone_on_failure():
        if isinstance(family, DesignFamily):
            write_designs(certificate, draft, workers, choice)
            return True
        if isinstance(family, JugFamily):
            write_plans(family.problem, certificate, draft, workers, choice)
            return True
    return False


def _claims(family: Family, choice: SolverChoice) -> list[Claim]:
    return family.claims(choice) if isinstance(family, JugFamily) else cube_claims(family.roots())


def _check_size(family: Family, count: int) -> None:
    models, problem = count, family.problem
    if isinstance(problem, Cnf):
        unused = set(problem.projection) - {abs(x) for clause in problem.clauses for x in clause}
        models = (count >> len(unused)) // (_multiplier(family) or 1)
    if models > _MOST_MODELS or count.bit_length() > _MOST_BITS:
        raise _Uncertifiable(f"a certificate about a formula lists at most {_MOST_MODELS:,} models")


def _laid_out(certificate: Json) -> str:
    """A line for each key, and for each class and file."""

    def shown(key: str, value: Json) -> str:
        if key == "classes" and value:
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value, indent=2 if key == "files" else None).replace("\n}", "\n }")

    return "{\n" + ",\n".join(f' "{k}": {shown(k, v)}' for k, v in certificate.items()) + "\n}\n"
