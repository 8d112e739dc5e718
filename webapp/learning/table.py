"""A table that has been read: exact inputs, and what the teacher wants for each row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from webapp.learning.decimals import Decimals, Index
from webapp.learning.messages import Message
from webapp.learning.patterns import Patterns


@dataclass(frozen=True)
class Scale:
    """An input is (x − offset) / divisor, rounded half up to `places` decimals. Both numbers are plain decimals."""

    offset: str
    divisor: str
    places: int


@dataclass(frozen=True)
class Source:
    """A column of the file, and how it became inputs, so that new patterns can be treated alike."""

    name: str
    position: int  # from 0
    words: tuple[str, ...] = ()  # two words make one input, which is 1 for the second; more make one input each
    scale: Scale | None = None


@dataclass(frozen=True)
class Origin:
    width: int  # the file's columns, with those left out
    inputs: tuple[Source, ...]
    targets: tuple[Source, ...]  # an output column's `words` are its low and high label
    rest: tuple[str, ...] = ()  # the classes that were joined into the low one


@dataclass(frozen=True, eq=False)
class Table:
    """`targets[i, t]` indexes `classes`. Of two classes, the later is the high one.

    There is one target column, or several output columns that each hold the two classes low and high.
    A constant 0/1 or ±1 target still lists both classes.
    """

    inputs: Decimals
    targets: NDArray[np.int8]
    input_names: tuple[str, ...]
    target_names: tuple[str, ...]
    classes: tuple[str, ...]
    notes: tuple[Message, ...] = ()
    origin: Origin | None = None  # None for a table that came from no file

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[Fraction | int]], labels: Sequence[int], classes: Sequence[str] = ("0", "1")
    ) -> Self:
        """A made-up table with the course's column names. `labels` index `classes`."""
        inputs = Decimals.from_rows([[Fraction(value) for value in row] for row in rows])
        names = tuple(f"p{number}" for number in range(1, inputs.columns + 1))
        return cls(inputs, np.array(labels, np.int8)[:, None], names, ("d",), tuple(classes))

    def __len__(self) -> int:
        return len(self.inputs)

    @property
    def labels(self) -> NDArray[np.int8]:
        """The class of each row, in a table with one target column."""
        return self.targets[:, 0]

    @property
    def has_several_outputs(self) -> bool:
        return len(self.target_names) > 1

    @property
    def sources(self) -> tuple[Source, ...]:
        """What to ask for to make a new pattern."""
        if self.origin:
            return self.origin.inputs
        return tuple(Source(name, position) for position, name in enumerate(self.input_names))

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns.of(self.inputs)

    def take(self, rows: Index) -> Self:
        return replace(self, inputs=self.inputs.take(rows), targets=self.targets[rows])
