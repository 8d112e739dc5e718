"""The limits on what is worked by hand."""

# A run of hand size, whose table a page offers to fill in.
HAND_ROWS = 16
HAND_INPUTS = 6
HAND_STEPS = 160

# What the API marks in one request, whatever the size of the run.
CHECKED_STEPS = 1_000
CHECKED_CELLS = 10_000

CELL_CHARACTERS = 200  # a form keeps this many, and a cell that fills them is refused, since it may have been cut
PASTED_CHARACTERS = 50_000
