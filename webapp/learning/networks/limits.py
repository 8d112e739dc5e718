"""The limits on networks."""

LAYERS = 6  # the output layer included
NEURONS = 256  # in one layer
WEIGHTS = 20_000  # in a whole network

# Multiply-adds to send a whole table through a step network, times the limbs of its widest number.
EVALUATION_WORK = 1_000_000_000

CONSTRUCT_ROWS = 2_000
CONSTRUCT_INPUTS = 64
# 2^k must stay within the 40 digits of a number, so that whatever is built can be typed back in.
CONSTRUCT_NEURONS = 128

EPOCHS = 100_000
# Backpropagation's budget, in multiply-adds. `backprop.epoch_cost` says what is charged to it.
TRAINING_WORK = 60_000_000_000
