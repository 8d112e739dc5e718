"""An experiment: a table and settings with nothing left to a default. A run is a pure function of it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from webapp.learning.decimals import Array
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import Weights
from webapp.learning.patterns import Patterns
from webapp.learning.settings import Bias, Coding, Order, Scheme, Settings, Update
from webapp.learning.table import Table

_WIDEST_RANGE = 1_000_000


@dataclass(frozen=True, eq=False)
class Experiment:
    """Make one with `create`. Random draws use `RandomState`, the one NumPy stream that is frozen."""

    source: Table  # every row, the held-out ones too
    settings: Settings

    @classmethod
    def create(cls, table: Table, settings: Settings) -> Self:
        scheme = _scheme(table, settings.scheme)
        resolved: dict[str, Any] = {
            "scheme": scheme,
            "coding": settings.coding or (Coding.BIPOLAR if set(table.classes) == {"-1", "1"} else Coding.BINARY),
            "weights": starting_weights(settings, len(_neuron_names(table, scheme)), table.inputs.columns + 1),
        }
        if settings.holdout and not 0 < _held_out_count(table, settings) < len(table):
            raise Refusal.of("holdout_leaves_nothing", "holdout", rows=len(table))
        own = {name: getattr(settings, name) for name in Settings.model_fields}
        return cls(table, Settings.model_construct(**(own | resolved)))

    def changed(self, **changes: Any) -> Self:
        """The same table under other settings."""
        return self.create(self.source, Settings.parse(dict(self.settings) | changes))

    @property
    def scheme(self) -> Scheme:
        return cast(Scheme, self.settings.scheme)

    @property
    def start(self) -> Weights:
        return cast(Weights, self.settings.weights)

    @property
    def neuron_names(self) -> tuple[str, ...]:
        """The class or output column that each neuron stands for."""
        return _neuron_names(self.source, self.scheme)

    @property
    def low(self) -> int:
        """The low output: 0 or −1. The high output is always 1."""
        return -1 if self.settings.coding is Coding.BIPOLAR and not self.scheme.competes else 0

    @property
    def gain(self) -> Fraction:
        """A mistake moves W by ±gain × p: α, or 2α where d − a = ±2."""
        return self.settings.rate * (1 - self.low if self.settings.update is Update.ERROR else 1)

    @cached_property
    def table(self) -> Table:
        """The rows that train."""
        return self.source.take(~self._is_held_out) if self.settings.holdout else self.source

    @cached_property
    def held_out(self) -> Table | None:
        return self.source.take(self._is_held_out) if self.settings.holdout else None

    @property
    def notes(self) -> tuple[Message, ...]:
        """Everything that was left out or assumed."""
        held_out = (Message.of("rows_held_out", count=len(self.held_out)),) if self.held_out else ()
        return self.source.notes + held_out

    @cached_property
    def _is_held_out(self) -> NDArray[np.bool_]:
        draw = np.random.RandomState([self.settings.seed, 0, 1]).permutation(len(self.source))
        return draw < _held_out_count(self.source, self.settings)

    @cached_property
    def desired(self) -> NDArray[np.int8]:
        return self.desired_for(self.table)

    def desired_for(self, table: Table) -> NDArray[np.int8]:
        """rows × neurons: 1 where that neuron should be high (or win), else 0."""
        if self.scheme is Scheme.SINGLE or table.has_several_outputs:
            return np.array(table.targets, np.int8, order="C")
        return np.eye(len(table.classes), dtype=np.int8)[table.labels]

    @cached_property
    def moves(self) -> Patterns:
        """What an update adds: the pattern, with 0 for its leading 1 when the bias is fixed."""
        return Patterns.of(self.table.inputs, 0) if self.settings.bias is Bias.FIXED else self.table.patterns

    def orders(self, first_epoch: int, count: int = 1) -> Array:
        """The order of the rows in each of these epochs; in the given order, one line serves for all."""
        rows = len(self.table)
        if self.settings.order is Order.GIVEN:
            return np.arange(rows, dtype=np.uint32)[None]
        orders = np.empty((count, rows), np.uint32)
        stream = np.random.RandomState(0)
        for offset in range(count):
            stream.seed([self.settings.seed, first_epoch + offset])
            orders[offset] = stream.permutation(rows)
        return orders


def _held_out_count(table: Table, settings: Settings) -> int:
    return round(len(table) * settings.holdout)


def _scheme(table: Table, asked: Scheme | None) -> Scheme:
    if table.has_several_outputs:
        if asked not in (None, Scheme.INDEPENDENT):
            raise Refusal.of("outputs_need_independent", "scheme")
        return Scheme.INDEPENDENT
    if asked is Scheme.SINGLE and len(table.classes) > 2:
        raise Refusal.of("one_neuron_two_classes", "scheme", count=len(table.classes))
    return asked or Scheme.usual_for(len(table.classes))


def _neuron_names(table: Table, scheme: Scheme) -> tuple[str, ...]:
    return table.target_names if scheme is Scheme.SINGLE or table.has_several_outputs else table.classes


def starting_weights(settings: Settings, neurons: int, width: int) -> Weights:
    if settings.weights == "zeros":
        return ((Fraction(0),) * width,) * neurons
    if settings.weights == "random":
        low, high = settings.random_range
        first, last = math.ceil(low * 10), math.floor(high * 10)
        if first > last or max(-low, high) > _WIDEST_RANGE:
            raise Refusal.of("bad_random_range", "random_range", limit=_WIDEST_RANGE)
        tenths = np.random.RandomState([settings.seed, 0]).randint(first, last + 1, (neurons, width), np.int32)
        return tuple(tuple(Fraction(value, 10) for value in row) for row in tenths.tolist())
    if len(settings.weights) != neurons or any(len(row) != width for row in settings.weights):
        raise Refusal.of("weights_shape", "weights", count=neurons, width=width)
    return settings.weights
