"""The limits on tables, numbers and runs."""

FILE_BYTES = 30_000_000
ROWS = 200_000
INPUTS = 1_000
CELLS = 5_000_000
CLASSES = 100

DIGITS = 40
EXPONENT = 100

# Cells times the nine-digit limbs that the table's widest number needs once all share one scale.
LIMBS = 30_000_000

EPOCHS = 10_000_000
SEED = 2**32 - 1

# A run's budget, in multiply-adds. `training.epoch_cost` says what else is charged to it.
WORK = 6_000_000_000
