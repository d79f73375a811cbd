"""Settles Sylvester's problem under Z13 three times over. Takes about two minutes."""

import json
import tempfile

from harness import RESULTS, puzzlesat, run, table, write_result

from puzzlesat.formats.stored import design_from_json
from puzzlesat.formats.writers import render

PROBLEM = "sylvester:15 --symmetry cyclic:13"
LIMIT = 7200
PAGE = """\
The question: which ways to split the 455 triples of 15 players into 13 Kirkman weeks are mapped to
themselves by the cycle (1 2 ... 13), which fixes players 14 and 15?

The answer: **{count} designs, in {classes} isomorphism class**, whose automorphism group has order
{order}. [sylvester-z13.txt](sylvester-z13.txt) is one of them. Denniston's design of 1974 has this
symmetry, so it is that class. We know of no published count to compare with.

{runs}

Both enumerations list the same designs.

## Why the cubes cover everything

Name the moved players by Z13, and the fixed ones A and B.

1. The cycle moves the triple {{A, B, x}} to {{A, B, x + 1}}, so it moves the 13 weeks in one orbit.
   The week that holds {{A, B, 0}} decides the design.
2. In that week A meets each non-zero element once, in six pairs. Two pairs with the same
   difference would be translates, and a triple would recur in another week. So the pairs are a
   starter of Z13. So are B's pairs, and the two starters share no pair, since a pair meets once
   a week.
3. Z13 has 133 starters, which form 10,412 ordered pairs without a common pair. The tests count
   both by plain search.
4. Multiplying by a unit, and swapping A with B, map designs with this symmetry to others. These 24
   maps split the 10,412 cases into 450 orbits. One case of each orbit is a cube, and a solver
   exhausts it. The designs of the other cases are the images of those it finds.

## The certificate

`classify` with `--proof` writes a [certificate](../docs/certificates.md) of the one class, which
rests on none of the steps above and trusts nothing. It is too large to keep here;
[the certificates' page](certificates.md) has its size and times.

Nothing here says anything about designs without this symmetry.
[They exist](sylvester.md#a-second-solution). Their number is open, but
[they have no other](sylvester.md#what-follows).
"""


def main() -> None:
    rows, outputs = [], []
    with tempfile.TemporaryDirectory() as folder:
        for words in (
            f"classify {PROBLEM}",
            f"enumerate {PROBLEM} --encoding blocks",
            f"enumerate {PROBLEM}",
        ):
            measured = run(puzzlesat(f"{words} --json"), LIMIT, cwd=folder)
            *solutions, summary = measured.stdout.splitlines()
            result = json.loads(summary)
            assert result["complete"], measured
            outputs.append((sorted(solutions), result))
            rows.append([f"`puzzlesat {words}`", result["message"], f"{measured.seconds:.0f}"])
            print(*rows[-1], flush=True)

    (_, classification), (by_blocks, _), (by_meet, _) = outputs
    assert by_meet == by_blocks and len(by_meet) == classification["labelled"]
    [found] = classification["classes"]
    (RESULTS / "sylvester-z13.txt").write_text(as_text(found["solution"]))
    page = PAGE.format(
        count=classification["labelled"],
        classes=len(classification["classes"]),
        order=found["automorphisms"],
        runs=table(["Command", "Outcome", "Seconds"], rows),
    )
    write_result("sylvester-z13", "Sylvester's problem under Z13", page)


def as_text(solution: dict[str, list]) -> str:
    return f"# puzzlesat classify {PROBLEM}\n" + render(design_from_json(solution), "text")


if __name__ == "__main__":
    main()
