"""Train a network by backpropagation: gradient descent on the cross-entropy, in batches."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from webapp.learning.decimals import Array, Floats
from webapp.learning.messages import Message, Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.scaling import Scaling, decimal
from webapp.learning.networks.smooth import Activation, Passes, extended
from webapp.learning.networks.step import check_sizes, count_weights, decide, has_winner, output_neurons
from webapp.learning.numbers import Weights
from webapp.learning.settings import Count, Model, Positive, Seed, invalid
from webapp.learning.table import Table

BATCH = 200
MOST_FRAMES = 120
_STORED_WEIGHTS = 250_000  # in all the frames together
_CELLS_AT_ONCE = 40_000
_EXPLODED = 1_000  # times the starting loss


def _not_empty(hidden: tuple[int, ...]) -> tuple[int, ...]:
    if not hidden:
        raise invalid("hidden_layer_needed")
    return hidden


class Descent(Model):
    hidden: Annotated[tuple[Annotated[Count, Field(ge=1)], ...], AfterValidator(_not_empty)] = Field(
        (8,), description="The number of neurons in each hidden layer."
    )
    activation: Activation = Field(Activation.TANH, description="The hidden neurons' function.")
    rate: Positive = Field(Fraction(1, 2), description="The learning rate α.")
    seed: Seed = Field(0, description="Seeds the starting weights and the shuffles.")
    max_epochs: Annotated[Count, Field(ge=1, le=limits.EPOCHS)] = Field(1000, description="The epochs to run.")

    def sizes(self, table: Table) -> tuple[int, ...]:
        return (table.inputs.columns, *self.hidden, output_neurons(table))


@dataclass(frozen=True, eq=False)
class Trained:
    """A frame is the state after one of the kept epochs. The first frame is the start, and the last is the end."""

    table: Table
    settings: Descent
    scaling: Scaling
    epochs: Array
    frames: Floats  # for each frame all the weights, which apply to standardised inputs
    losses: Floats  # for each frame, the mean over the whole table
    mistakes: Array  # for each frame, the rows misclassified

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.settings.sizes(self.table)

    def passes(self, frame: int, size: int) -> Passes:
        return Passes(as_layers(self.frames[frame], self.sizes), self.settings.activation, has_winner(self.table), size)

    def layers(self, frame: int = -1) -> tuple[Weights, ...]:
        """In the table's own units."""
        first, *rest = as_layers(self.frames[frame], self.sizes)
        return (self.scaling.in_own_units(first), *(tuple(tuple(map(decimal, row)) for row in rows) for rows in rest))

    def frame_at(self, epoch: int) -> int:
        """The last frame that is not after this epoch."""
        return max(0, int(np.searchsorted(self.epochs, min(epoch, limits.EPOCHS), "right")) - 1)

    @property
    def notes(self) -> tuple[Message, ...]:
        notes = []
        if self.epochs[-1] < self.settings.max_epochs:
            notes.append(Message.of("descent_work_limit", epochs=int(self.epochs[-1])))
        if self.losses[-1] > self.losses[0]:
            notes.append(Message.of("descent_loss_rose"))
        return tuple(notes)


def as_layers(weights: Floats, sizes: Sequence[int]) -> list[Floats]:
    """Views of one flat array, so that one subtraction updates every layer."""
    layers, start = [], 0
    for inputs, neurons in pairwise(sizes):
        layers.append(weights[start : start + neurons * (inputs + 1)].reshape(neurons, inputs + 1))
        start += layers[-1].size
    return layers


def desired_outputs(table: Table) -> Floats:
    """A row for each output neuron, and a column for each pattern."""
    return (np.eye(len(table.classes))[table.labels] if has_winner(table) else table.targets.astype(float)).T


def epoch_cost(rows: int, sizes: Sequence[int]) -> int:
    """Three passes over the weights, and the activations, shuffle and calls at about what they cost in time."""
    each_row = 3 * count_weights(sizes) + 50 * sum(sizes[1:]) + 20 * sizes[0] + 150
    return rows * each_row + math.ceil(rows / BATCH) * (70_000 * (len(sizes) - 1) + 10 * count_weights(sizes))


def kept_epochs(last: int, most: int) -> list[int]:
    """Every epoch if they fit. Otherwise they thin out, since most of the change comes early."""
    if last < most:
        return list(range(last + 1))
    counts = np.arange(most)
    return (counts + np.rint((last - most + 1) * (counts / (most - 1)) ** 3)).astype(int).tolist()  # type: ignore[no-any-return]


def train(table: Table, settings: Descent, progress: Callable[[int, int], None] = lambda *_: None) -> Trained:
    sizes = settings.sizes(table)
    check_sizes(sizes, "hidden")
    last = min(settings.max_epochs, max(1, limits.TRAINING_WORK // epoch_cost(len(table), sizes)))
    epochs = kept_epochs(last, min(MOST_FRAMES, _STORED_WEIGHTS // count_weights(sizes)))
    learner = _Learner(table, settings)
    frames, scores = [], []
    with np.errstate(all="ignore"):  # an overflow shows in the loss
        for done, epoch in pairwise([0, *epochs]):
            for _ in range(done, epoch):
                learner.epoch()
            frames.append(learner.weights.copy())
            scores.append(learner.score())
            # A loss of 0 can hide weights that have exploded, so both are watched.
            if not (scores[-1][0] <= _EXPLODED * max(1, scores[0][0]) and np.abs(learner.weights).max() < 1e9):
                raise Refusal.of("descent_diverged", "rate", epoch=epoch)
            progress(epoch, last)
    losses, mistakes = map(np.array, zip(*scores, strict=True))
    return Trained(table, settings, learner.scaling, np.array(epochs), np.array(frames), losses, mistakes)


class _Learner:
    def __init__(self, table: Table, settings: Descent) -> None:
        self._table, self._settings, self._rate = table, settings, float(settings.rate)
        self._random = np.random.RandomState([settings.seed, 2])
        self._sizes = settings.sizes(table)
        self.scaling = Scaling.of(table.inputs)
        # Each row holds a pattern and then its desired outputs, so that one gather shuffles both.
        self._rows = np.vstack([extended(self.scaling.standardise(table.inputs)), desired_outputs(table)]).T.copy()
        self._shuffled = self._rows.copy()
        self.weights, self._gradient = np.zeros((2, count_weights(self._sizes)))
        self._layers, self._gradients = as_layers(self.weights, self._sizes), as_layers(self._gradient, self._sizes)
        for layer in self._layers:
            reach = math.sqrt(6 / (sum(layer.shape) - 1))  # Glorot's uniform start
            layer[:] = self._random.uniform(-reach, reach, layer.shape)
            # A neuron that starts with a large bias can saturate and serve as a second bias, and is then lost.
            layer[:, 0] = 0
        # Batches of nearly one size: a last batch of a row or two would jolt the weights in every epoch.
        self._batches = list(self._split(self._shuffled, BATCH))
        self._chunks = list(self._split(self._rows, max(BATCH, _CELLS_AT_ONCE // max(self._sizes))))

    def _split(self, rows: Floats, most: int) -> Iterator[tuple[Passes, Floats, Floats]]:
        parts, width = np.array_split(rows, math.ceil(len(rows) / most)), self._sizes[0] + 1
        passes = {
            size: Passes(self._layers, self._settings.activation, has_winner(self._table), size)
            for size in set(map(len, parts))
        }
        return ((passes[len(part)], part[:, :width].T, part[:, width:].T) for part in parts)

    def epoch(self) -> None:
        if len(self._batches) > 1:
            self._rows.take(self._random.permutation(len(self._rows)), axis=0, out=self._shuffled, mode="clip")
        for passes, patterns, desired in self._batches:
            passes.forward(patterns)
            passes.backward(desired, self._gradients)
            self._gradient *= self._rate / patterns.shape[1]
            self.weights -= self._gradient

    def score(self) -> tuple[float, int]:
        """The mean loss and the rows misclassified, over the whole table."""
        loss, answers = 0.0, []
        for passes, patterns, desired in self._chunks:
            answers.append(decide(passes.forward(patterns).T, self._table))
            loss += passes.losses(desired).sum()
        return loss / len(self._rows), int((np.concatenate(answers) != self._table.targets).any(axis=1).sum())
