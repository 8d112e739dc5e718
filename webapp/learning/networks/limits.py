"""The limits on networks."""

LAYERS = 6  # the output layer included
NEURONS = 512  # in one layer
WEIGHTS = 20_000  # in a whole network

# Rows × weights: the multiply-adds that send a whole table through a step network.
EVALUATION_WORK = 200_000_000

# For a table that one neuron cannot fit. Repeated rows count once.
CONSTRUCT_ROWS = 2_048
CONSTRUCT_INPUTS = 64

EPOCHS = 100_000
# Backpropagation's budget, in multiply-adds. `backprop.epoch_cost` says what else is charged to it.
TRAINING_WORK = 80_000_000_000
