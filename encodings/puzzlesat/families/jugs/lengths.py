"""All plans, one length after another."""

from dataclasses import dataclass, replace

from puzzlesat.cnf.status import Status
from puzzlesat.families.jugs.binary import Binary
from puzzlesat.families.jugs.own_rules import sees_the_length
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.search.choice import open_solver
from puzzlesat.search.conquer import Stage, Work
from puzzlesat.search.cubes import Cube, load
from puzzlesat.search.solver import SolverChoice


@dataclass(frozen=True)
class Longer(Stage):
    """The plans of the recipe's horizon or more."""

    recipe: JugRecipe

    def open(self, choice: SolverChoice) -> list[Work]:
        recipe, most = self.recipe, self.recipe.problem.max_steps
        if (most is not None and recipe.horizon > most) or no_path_is_so_long(recipe, choice):
            return []
        return [Cube(recipe, recipe.scope()), Longer(replace(recipe, horizon=recipe.horizon + 1))]


def no_path_is_so_long(recipe: JugRecipe, choice: SolverChoice) -> bool:
    """Asking at every length would double the work; asking late costs a few empty lengths."""
    if recipe.horizon % 4 != 1:
        return False
    with open_solver(choice) as solver:
        load(any_path(recipe), solver.add)
        return solver.solve() is Status.UNSAT


def any_path(recipe: JugRecipe) -> Cube:
    """So many moves without a repeat and without passing the goal."""
    if not recipe.is_standard and sees_the_length(recipe):
        recipe = replace(recipe, encoding=Binary)  # its long plans need not begin with short ones
    return Cube(replace(recipe, open_ended=True), recipe.scope())
