"""Certificates about an encoding's own formulas."""

from dataclasses import dataclass
from functools import lru_cache, partial

from puzzlesat.checker.folder import Json
from puzzlesat.cnf.dimacs_writer import clause_lines, comment_lines
from puzzlesat.cnf.formula import Clause
from puzzlesat.prover.draft import Draft
from puzzlesat.prover.leaves import Blocking, Leaf, Model, conquer
from puzzlesat.search.proofs import Claim, as_finished
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers


@dataclass(frozen=True)
class _FormulaLeaf(Leaf):
    name: str
    dimacs: bytes
    projection: tuple[int, ...]

    def formula(self) -> tuple[list[Clause], Blocking]:
        clauses = _parsed(self.dimacs)
        shown = sorted({abs(x) for clause in clauses for x in clause}.intersection(self.projection))
        return clauses, lambda model: [-model[x - 1] if x <= len(model) else x for x in shown]

    def line(self, models: list[Model]) -> Json:
        true = [[x for x in model if x > 0] for model in models]
        return {"formula": f"{self.name}.cnf", "models": true}


def write_formulas(
    claims: list[Claim], draft: Draft, workers: Workers, choice: SolverChoice
) -> Json:
    """Each formula with its projection."""
    leaves = list(as_finished(workers, (partial(_written, claim) for claim in claims)))
    for leaf in leaves:
        draft.write(f"{leaf.name}.cnf", leaf.dimacs)
    conquer(leaves, draft, "graph.jsonl", workers, choice)
    projections = {leaf.name: leaf.projection for leaf in leaves}
    return {f"{claim.name}.cnf": projections[claim.name] for claim in claims}


def _written(claim: Claim) -> _FormulaLeaf:
    raw: list[Clause] = []
    encoding = claim.build(raw.extend)
    # Checkers forbid repeated and complementary literals, which other people's formulas may have.
    clauses = [list(dict.fromkeys(c)) for c in raw if not {-literal for literal in c} & set(c)]
    projection = tuple(encoding.decisions()) if claim.has_solutions else ()
    variables = max([0, *projection, *(abs(x) for clause in clauses for x in clause)])
    header = comment_lines([f"claim: {claim.words}"]) + b"p cnf %d %d\n" % (variables, len(clauses))
    return _FormulaLeaf(claim.name, header + clause_lines(clauses), projection)


@lru_cache(maxsize=1)
def _parsed(dimacs: bytes) -> list[Clause]:
    return [list(map(int, row.split()[:-1])) for row in dimacs.splitlines()[2:]]
