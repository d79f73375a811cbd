"""Every weight of the automatic search. results/weights.md shows what switching one off costs.

A rank is a logarithm: what ranks 1 higher waits for e times the effort. A share is a member's part
of the effort, where the catalogue for the asked rounds has 1.
"""

# The conflicts of a first run. They take about as long as building the formula does.
FIRST_BUDGET = 1500
# Each further run has so many times the conflicts, so all earlier ones waste a third at most.
GROWTH = 4
# Up to this budget Glucose is the quicker solver, and past it CaDiCaL.
LARGEST_QUICK_BUDGET = 25_000

# The rank of a group. Up to so many orbits of seats, a search usually ends within a second.
EASY_SEATS = 40
# Past that it grows steeply: this is the rank for each factor of e.
SMALL_GROUP = 2.5
# An even multiplier holds x -> -x or the like, which fixes too much to be often of use.
EVEN_MULTIPLIER = 2
# Without rounds, counting drops few of a multiplier's actions, and each costs a formula to refute.
MULTIPLIER_ON_BLOCKS = 0.7
# More players outside the free orbits than make one group must avoid each other in most rounds.
MISFIT = 1

# The rank of an action. Each further kind of orbit brings its own counting conditions.
IRREGULARITY = 1

# The rank of an array. It adds so much times the logarithm of the cells that are left to fill,
FREE_CELLS = 1
# and of its place among the numbers of rows: a longer one may have a better shift, or not exist.
EXTRA_ROWS = 1.5
# Arrays with columns to spare are listed at this rank, when the smallest own ones have had a turn.
WIDER_ARRAYS = 3

# Where an array is long enough, it is far more often the answer than the catalogue is.
ARRAY_SHARE = 3
# A schedule that falls just short of a perfect one is often found only as a part of that.
# This is divided by the number of rounds that are too many.
LONGER_SHARE = 0.5
# A schedule that may be a resolvable GDD is also searched as one, after so much effort. That has
# fewer actions to try, which helps the large cases and would only delay the small.
GDD_DELAY = 15_000_000
# Only the complete search can prove that none exists, and only on a small formula will it. Its
# share is 1 up to so many clauses, and falls in proportion beyond.
SMALL_FORMULA = 60_000
