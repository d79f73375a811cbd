"""The `states` encoding: a variable for each state that a solution can be in at each step."""

from collections import defaultdict

from puzzlesat.cnf.formula import FALSE, too_large
from puzzlesat.families.jugs.graph import moves_of, state_graph
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.families.jugs.unrolling import Unrolling
from puzzlesat.problems.jugs import State

Edges = dict[State, list[tuple[int, State]]]


class States(Unrolling):
    """at(t, s): the jugs are in state s after t moves.

    It explores the state graph to build its formula, so it suits only small graphs.
    """

    name = "states"
    _is_standard = True

    @classmethod
    def predicted_clauses(cls, recipe: JugRecipe) -> int:
        return recipe.horizon * len(moves_of(recipe.problem))

    def constrain(self) -> None:
        formula, horizon = self.formula, self.recipe.horizon
        graph = state_graph(self.jugs)
        if not graph.explore(exploration_limit(self.recipe), horizon):
            raise too_large(f"{self.jugs} with the states encoding", None, formula.max_clauses)
        edges = {s: graph.successors(s) for s, depth in graph.depth.items() if depth < horizon}
        goals = {state for state in graph.depth if graph.is_goal(state)}
        at = [self._declare_layer(t, layer) for t, layer in enumerate(self._layers(edges, goals))]

        with formula.family("start", "The jugs begin at the start."):
            formula.add([at[0].get(self.jugs.start, FALSE)])

        for t in range(horizon):
            done = [x for state, x in at[t].items() if state in goals]
            with formula.family("one move until the goal"):
                has_ended = -self.moving[t - 1] if t else FALSE
                at_goal = formula.any_of([*done, has_ended], f"the goal holds after {t} moves")
            self._choose_move(t, at_goal)
            with formula.family(
                "effect of a move", "The move decides the next levels of its jugs."
            ):
                sources = defaultdict(list)
                for state, x in at[t].items():
                    steps = [(k, after) for k, after in edges[state] if after in at[t + 1]]
                    if state not in goals:
                        formula.add([-x, *(self.move[t][k] for k, _ in steps)])
                    for k, after in steps:
                        formula.extend([[-x, -self.move[t][k], at[t + 1][after]]])
                        sources[after].append(x)
                formula.extend([-x, *sources[state]] for state, x in at[t + 1].items())
            with formula.family(
                "one state at a time", "After each move the jugs are in exactly one state."
            ):
                self.count.exactly_one([*at[t + 1].values(), -self.moving[t]])

        with formula.family("no state twice", "No move leads to an earlier state."):
            visits = defaultdict(list)
            for layer in at:
                for state, x in layer.items():
                    visits[state].append(x)
            for times in visits.values():
                self.count.at_most_one(times)

    def _declare_layer(self, step: int, states: list[State]) -> dict[State, int]:
        group = self.formula.variables("at", states, lambda s: f"state {s} after {step} moves")
        return dict(group.items())

    def _layers(self, edges: Edges, goals: set[State]) -> list[list[State]]:
        """The states of each step from which the goal can still be reached in time."""
        horizon, start = self.recipe.horizon, self.jugs.start
        remaining = _distances_to(goals, edges)

        def is_useful(state: State, step: int) -> bool:
            return self.recipe.open_ended or step + remaining.get(state, horizon + 1) <= horizon

        layers, size = [[start] if is_useful(start, 0) else []], 0
        for step in range(1, horizon + 1):
            reached = dict.fromkeys(after for state in layers[-1] for _, after in edges[state])
            layers.append([state for state in reached if state != start and is_useful(state, step)])
            size += len(layers[-1])
            if size * 8 > self.formula.max_clauses:
                raise too_large(
                    f"{self.jugs} with the states encoding", None, self.formula.max_clauses
                )
        return layers


def exploration_limit(recipe: JugRecipe) -> int:
    """The moves to try before the graph is declared too large."""
    return recipe.max_clauses // 10


def _distances_to(goals: set[State], edges: Edges) -> dict[State, int]:
    sources = defaultdict(list)
    for state, successors in edges.items():
        for _, after in successors:
            sources[after].append(state)
    distance, queue = dict.fromkeys(goals, 0), list(goals)
    for state in queue:
        for source in sources[state]:
            if source not in distance:
                distance[source] = distance[state] + 1
                queue.append(source)
    return distance
