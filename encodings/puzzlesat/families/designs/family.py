"""What the families with players share."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, ClassVar, Self

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.capabilities import Auditable, Classifiable, Coverable
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.designs.roster import name_of, names_and_given
from puzzlesat.families.encodings import find_encoding
from puzzlesat.families.family import Refutation, Start
from puzzlesat.formats.writers import to_json
from puzzlesat.options import Options
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.rules import from_one
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Schedule,
    Solution,
    normalised,
    renamed,
)
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.solver import SolverChoice
from puzzlesat.symmetry.affine import AffineGroup
from puzzlesat.symmetry.names import named_group, read_symmetry
from puzzlesat.verifier.partial import conflict
from puzzlesat.words import plural

if TYPE_CHECKING:  # `solve` starts sooner without what only a complete search needs
    from puzzlesat.families.designs.extension import Extender
    from puzzlesat.formats.dlx import ExactCover
    from puzzlesat.search.conquer import Work
    from puzzlesat.symmetry.canonical import Symmetric
    from puzzlesat.verifier.plain_search import Effort

_SECONDS_FOR_THE_BEST_COUNT = 60
_MOST_PLAYERS = 2000
WANT_ONE = ("solve", "encode")  # these verbs may break more symmetry


@dataclass(frozen=True)
class DesignFamily(Classifiable, Auditable, Coverable):
    problem: DesignProblem
    recipe: DesignRecipe
    is_automatic: bool = False  # whether `solve` may choose a group
    may_choose_encoding: bool = False
    group: AffineGroup | None = None  # if --symmetry gave its name
    limit: int | None = None

    kind = "designs"
    folders: ClassVar[tuple[str, ...]]  # where its encodings are
    usual_encodings: ClassVar[tuple[type[DesignEncoding], ...]]  # the first that can is the default

    @classmethod
    def pose(cls, problem: DesignProblem, options: Options, verb: str, deadline: Deadline) -> Self:
        if verb != "solve":
            require_count(problem, "a formula" if verb == "encode" else "a complete search")
        if options.get("core"):
            require_count(problem, "--core")
        default = next(kind for kind in cls.usual_encodings if kind._encodes(problem))
        encoding = find_encoding(options.get("encoding") or default, problem, *cls.folders)
        recipe = DesignRecipe(problem, encoding).tuned(options)
        reason = problem.obstruction()
        refutation = Refutation(reason) if reason else None
        if verb in ("encode", "audit"):
            recipe.check_has_formula()
        if problem.players > _MOST_PLAYERS:
            if refutation and verb not in ("encode", "audit"):
                return cls(problem, recipe, verb, refutation)
            (recipe.with_count(1) if problem.rules.is_open else recipe).check_size()
            raise TooLargeError(f"{problem} has more than the limit of {_MOST_PLAYERS:,} players")

        with deadline.enforced():
            names, given = names_and_given(problem, options)
        if given and not refutation:
            reason = conflict(problem.rules, given, partial(name_of, names))
            refutation = Refutation(reason, ("given",)) if reason else None
        recipe = replace(recipe, given=given)
        symmetry = (options.get("symmetry") or "auto").strip().lower()
        if symmetry not in ("auto", "none"):
            recipe = cls._prescribe(recipe, symmetry, verb)
        group, scope = named_group(symmetry, problem.players), "with the prescribed symmetry"
        is_kept = all(map(problem.rules.is_kept_by, recipe.generators))
        if not (is_kept or refutation or (group and verb == "solve" and not given)):
            reason = (
                "this action does not map holes to holes; for one that does, pass on what "
                "solve prints under a group's name, such as --symmetry Z3"
            )
            refutation = Refutation(reason, ("symmetry",), scope)
        breaking = options.get("breaking") or "order"  # it stays if time runs out below
        if not options.get("breaking") and (verb == "encode" or not refutation):
            with suppress(TimeoutError), deadline.enforced():
                breaking = _usual_breaking(recipe, verb)
        breaking = _checked_breaking(recipe, breaking.lower(), verb)
        recipe = replace(recipe, breaking=breaking, adds_nothing=breaking == "none")
        if verb != "solve" and not (refutation or recipe.action):
            recipe.check_size()
        return cls(
            problem,
            recipe,
            verb,
            refutation,
            is_automatic=symmetry == "auto",
            may_choose_encoding=not options.get("encoding"),
            group=group,
            limit=options.get("limit"),
            names=names,
            default_timeout=_SECONDS_FOR_THE_BEST_COUNT if problem.rules.is_open else None,
        )

    @classmethod
    def _prescribe(cls, recipe: DesignRecipe, symmetry: str, verb: str) -> DesignRecipe:
        return replace(recipe, action=read_symmetry(symmetry, recipe.rules.players, None))

    def start(self, choice: SolverChoice) -> Start:
        from puzzlesat.families.designs import roots

        recipe, copies = self.recipe, self.verb == "enumerate"
        if self.renamings and copies and (seated := roots.first_round_seated(recipe)):
            return Start(seated)
        if self.limit and recipe.treats_players_alike and roots.soon_give(self.roots(), self.limit):
            return Start(self.roots())
        work = roots.up_to_symmetry(self.extender, recipe, copies)
        return Start(self.roots() if work is None else work)

    @property
    @abstractmethod
    def extender(self) -> "type[Extender]":
        """How its partial designs grow."""

    def plain_solutions(self, effort: "Effort") -> list[Solution]:
        from puzzlesat.verifier.plain_search import all_designs

        return list(all_designs(self.recipe.rules, effort))

    def variants(self, solution: Solution, chance: Random, effort: "Effort") -> Iterator[Solution]:
        assert isinstance(solution, Design)
        while True:
            names = from_one(self.recipe.rules.random_renaming(chance))
            yield normalised(renamed(solution, partial(name_of, names)))

    def exact_cover(self, sorts_rounds: bool) -> "ExactCover":
        from puzzlesat.families.designs.exact_cover import exact_cover

        return exact_cover(self.recipe, sorts_rounds)

    @property
    def players(self) -> int:
        return self.problem.players

    @property
    def prescribed(self) -> tuple[tuple[int, ...], ...]:
        return self.recipe.generators

    @property
    def counts_by_classes(self) -> bool:
        from puzzlesat.families.designs.extension import extender_of

        recipe = self.recipe
        if self.refutation or recipe.action or recipe.rules.weeks > 1:
            return False
        return extender_of(self.extender, recipe) is not None

    @property
    def renamings(self) -> int | None:
        recipe = self.recipe
        if self.refutation or recipe.action or recipe.given or recipe.breaking != "order":
            return None
        return recipe.rules.renamings if recipe.treats_players_alike else None

    def class_sizes(self, classes: "list[Symmetric]") -> list[int | None]:
        from puzzlesat.symmetry.copies import labelled_copies

        recipe = self.recipe
        if not recipe.treats_players_alike:
            return [None] * len(classes)
        return [labelled_copies(c, recipe.rules, recipe.action, recipe.given) for c in classes]

    def for_second_count(self) -> Self:
        """Partial designs that are not merged have other weights."""
        return replace(self, verb="enumerate") if self.recipe.action else self

    def present(self, solutions: list[Solution]) -> list[Solution]:
        """With the given rounds first, only as many as were asked for, and the user's names."""
        if self.names or self.recipe.given or self.verb in WANT_ONE:
            return [self._presented(s) if isinstance(s, Design) else s for s in solutions]
        return solutions

    def _presented(self, design: Design) -> Design:
        design = self.recipe.given_first(design)
        if isinstance(design, Schedule):
            design = Schedule(design.rounds[: self.problem.rules.rounds])
        return renamed(design, partial(name_of, self.names)) if self.names else design

    def restrictions(self) -> dict[str, str]:
        found = {}
        if self.recipe.action:
            found["symmetry"] = "with the prescribed symmetry"
        if self.recipe.given:
            found["given"] = f"containing {_given_words(self.recipe.given)}"
        if (
            self.verb in WANT_ONE
            and self.recipe.breaking == "players"
            and self.recipe.names_players()
        ):
            found["breaking"] = "left by --break players"
        return found | super().restrictions()

    def found(self, solution: Solution) -> str:
        given = self.recipe.given
        return f"verified; it contains {_given_words(given)}" if given else "verified"

    def counted(self, number: int) -> str:
        words = super().counted(number)
        return f"{words} left by --break players" if self.recipe.breaking == "players" else words

    def identity(self) -> Json:
        recipe, given = self.recipe, self.recipe.given
        identity = super().identity() | {"given": given and to_json(given), "names": self.names}
        if not recipe.treats_players_alike:
            identity["shortcuts"] = False
        return identity

    def work_to_json(self, work: "Work") -> Json:
        from puzzlesat.families.designs import stored_work

        return stored_work.to_json(work, super().work_to_json)

    def work_from_json(self, item: Json) -> "Work":
        from puzzlesat.families.designs import stored_work

        return stored_work.from_json(item, self.recipe, self.extender)


def require_count(problem: DesignProblem, needer: str) -> None:
    if problem.rules.rounds is None:
        raise InputError(f"{needer} needs a round count, as in {problem}-3")
    if problem.rules.is_open:
        raise InputError(f"{needer} needs a number of blocks; give {problem} one with --blocks")


def _checked_breaking(recipe: DesignRecipe, breaking: str, verb: str) -> str:
    if breaking == "players" and (recipe.action or recipe.given):
        return "order"  # renaming players would destroy the group, or what is given
    if breaking == "none" and verb not in WANT_ONE:
        raise InputError("--break none would give each solution once for each order of its rounds")
    if breaking != "order" and verb == "classify":
        raise InputError("classify breaks symmetry in its own way; leave out --break")
    return breaking


def _usual_breaking(recipe: DesignRecipe, verb: str) -> str:
    if verb not in WANT_ONE:
        return "order"
    if recipe.names_rounds():
        return "none"  # so that each round is shown in the place that the rules gave it
    return "players" if recipe.treats_players_alike else "order"


def _given_words(design: Design) -> str:
    """A list of groups may be read as a round or as blocks, so answers say which it was."""
    if isinstance(design, BlockSystem):
        return plural(len(design.blocks), "given block")
    if isinstance(design, Schedule):
        return plural(len(design.rounds), "given round")
    return plural(len(design.weeks), "given week")
