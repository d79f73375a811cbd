"""The largest input that the readers take. docs/verify.md states the same numbers."""

MOST_BYTES = 50_000_000
MOST_CELLS = 2_000_000
MOST_NESTING = 32
MOST_PLAYERS = 5_000
MOST_PAIRS = 5_000_000
MOST_JUG_CHARACTERS = 500_000
LONGEST_NAME = 200

# The beginning of a long file decides its notation; all of it is then read in that notation.
SAMPLE_CHARACTERS = 40_000
