"""The arithmetic of a network of tanh or sigmoid neurons, in floats: forward, loss and backward.

A layer is a matrix with a row [b, w1, ...] for each neuron. A batch has a column for each pattern.
"""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from webapp.learning.decimals import Floats


class Activation(StrEnum):
    TANH = "tanh"
    SIGMOID = "sigmoid"


def sigmoid(nets: Floats) -> Floats:
    """1 / (1 + e^−n), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * nets)


def softmax(nets: Floats) -> Floats:
    powers = np.exp(nets - nets.max(axis=0))
    return powers / powers.sum(axis=0)  # type: ignore[no-any-return]


def extended(inputs: Floats) -> Floats:
    """A table's rows as a batch of patterns [1 p1 p2 ...]."""
    return np.vstack([np.ones(len(inputs)), inputs.T])


class Passes:
    """Sends batches of one size forward and back. It keeps every intermediate value, and reuses their memory."""

    def __init__(self, layers: Sequence[Floats], activation: Activation, has_winner: bool, size: int) -> None:
        self.layers, self._is_tanh, self._has_winner = layers, activation is Activation.TANH, has_winner
        self.inputs = [np.ones((layer.shape[1], size)) for layer in layers]  # each layer's, under a row of 1s
        self.nets = [np.empty((len(layer), size)) for layer in layers]
        self.deltas = [np.empty((len(layer), size)) for layer in layers]  # ∂loss/∂n
        self.hidden = [inputs[1:] for inputs in self.inputs[1:]]

    def forward(self, patterns: Floats) -> Floats:
        """Returns the last layer's net inputs."""
        self.inputs[0] = patterns
        for index, outputs in enumerate(self.hidden):
            nets = np.dot(self.layers[index], self.inputs[index], self.nets[index])
            if self._is_tanh:
                np.tanh(nets, outputs)
            else:
                outputs[:] = sigmoid(nets)
        return np.dot(self.layers[-1], self.inputs[-1], self.nets[-1])

    def probabilities(self) -> Floats:
        return softmax(self.nets[-1]) if self._has_winner else sigmoid(self.nets[-1])

    def losses(self, desired: Floats) -> Floats:
        """Each pattern's cross-entropy, from the net inputs, since a probability can round to 0."""
        nets = self.nets[-1]
        if self._has_winner:
            nets = nets - nets.max(axis=0)
            return np.log(np.exp(nets).sum(axis=0)) - (desired * nets).sum(axis=0)  # type: ignore[no-any-return]
        softplus = np.maximum(nets, 0) + np.log1p(np.exp(-np.abs(nets)))
        return (softplus - desired * nets).sum(axis=0)  # type: ignore[no-any-return]

    def backward(self, desired: Floats, gradients: Sequence[Floats]) -> None:
        """After `forward`: fill `gradients` with ∂loss/∂W of each layer, summed over the batch."""
        deltas = np.subtract(self.probabilities(), desired, self.deltas[-1])
        for index in range(len(self.hidden), 0, -1):
            np.dot(deltas, self.inputs[index].T, gradients[index])
            outputs = self.hidden[index - 1]
            deltas = np.dot(self.layers[index][:, 1:].T, deltas, self.deltas[index - 1])
            deltas *= 1.0 - outputs * outputs if self._is_tanh else outputs * (1.0 - outputs)
        np.dot(deltas, self.inputs[0].T, gradients[0])
