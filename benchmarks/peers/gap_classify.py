"""The isomorphism classes of a design, by GAP's DESIGN package. Prints their number.

Usage: gap_classify.py PROBLEM [--resolvable] [--symmetry cyclic:V]
"""

import argparse
import subprocess

import puzzlesat


def script(problem, is_cyclic):
    rules, v = problem.rules, problem.players
    holes = [[player + 1 for player in hole] for hole in rules.hole_sets]
    parameters = [f"v:={v}", f"blockSizes:={list(rules.sizes)}"]
    lines = ['LoadPackage("design");;']
    if holes:
        lines.append(f"holes:={holes};; inside:=Union(List(holes, h -> Combinations(h, 2)));;")
        others = f"Difference(Combinations([1..{v}], 2), inside)"
        parameters.append(
            f"tSubsetStructure:=rec(t:=2, partition:=[inside, {others}], lambdas:=[0, 1])"
        )
    else:
        parameters.append(f"tSubsetStructure:=rec(t:={rules.strength}, lambdas:=[{rules.least}])")
    if is_cyclic:
        parameters.append(f"requiredAutSubgroup:=Group(PermList(Concatenation([2..{v}], [1])))")
    lines.append(f"found:=BlockDesigns(rec({', '.join(parameters)}));;")
    if rules.rounds:
        lines.append("Perform(found, function(D) MakeResolutionsComponent(D, 2); end);;")
        lines.append("found:=Concatenation(List(found, D -> D.resolutions.list));;")
    return "\n".join([*lines, 'Print(Length(found), "\\n");'])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("problem")
    parser.add_argument("--resolvable", action="store_true")
    parser.add_argument("--symmetry")
    words = parser.parse_args()
    problem = puzzlesat.parse_problem(words.problem, resolvable=words.resolvable)
    assert words.symmetry in (None, f"cyclic:{problem.players}")
    subprocess.run(
        ["gap", "-q", "-A"], input=script(problem, words.symmetry), text=True, check=True
    )
