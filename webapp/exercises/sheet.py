"""The blank table of an exercise that is worked step by step: what each line gives, and the fields that it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from webapp.exercises.answers import Answer
from webapp.learning.numbers import Vector


@dataclass(frozen=True)
class Line:
    step: int
    epoch: int
    inputs: Vector
    desired: int  # as the student sees it: a coded output, or a class's number
    neurons: int = 1

    @cached_property
    def nets(self) -> tuple[str, ...]:
        return tuple(f"s{self.step}-n{neuron}" for neuron in range(self.neurons))

    @property
    def output(self) -> str:
        return f"s{self.step}-a"

    @cached_property
    def weights(self) -> tuple[tuple[str, ...], ...]:
        columns = range(len(self.inputs) + 1)
        return tuple(tuple(f"s{self.step}-w{neuron}-{column}" for column in columns) for neuron in range(self.neurons))

    @cached_property
    def fields(self) -> tuple[str, ...]:
        return (*self.nets, self.output, *(field for row in self.weights for field in row))


def fields(lines: Sequence[Line]) -> tuple[str, ...]:
    return tuple(field for line in lines for field in line.fields)


def reached(lines: Sequence[Line], answer: Answer) -> Sequence[Line]:
    """The lines up to the last on which something is typed. The student chose to stop there."""
    typed = {field for field, text in answer.items() if text.strip()}
    return lines[: max((line.step for line in lines if not typed.isdisjoint(line.fields)), default=1)]
