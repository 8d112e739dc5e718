"""Wire three step neurons, two hidden and one output, for XOR or for a given region."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Self

from webapp.exercises import drawing, plane, working
from webapp.exercises.answers import Answer, Reader, written
from webapp.exercises.grade import Cell, Grade, Habit
from webapp.exercises.plane import OnGrid
from webapp.learning.gates import Gate
from webapp.learning.messages import Message
from webapp.learning.networks.step import StepNetwork
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Inseparable, Separable
from webapp.learning.settings import Exact
from webapp.text.numbers import short

NEURON_FIELDS = tuple(tuple(f"{neuron}-{weight}" for weight in plane.WEIGHT_FIELDS) for neuron in ("h1", "h2", "out"))
HIDDEN_SCORE = 0.5  # for hidden neurons that some output neuron could finish

_HALF = Fraction(1, 2)
_BOTH, _NOT_BOTH = (-3 * _HALF, Fraction(1), Fraction(1)), (3 * _HALF, Fraction(-1), Fraction(-1))
_BAND = ((-_HALF, Fraction(1), Fraction(1)), _NOT_BOTH)  # holds (0, 1) and (1, 0) of the four corners
_DIRECTIONS = [direction for direction in drawing.grid(-1, 1) if any(direction)]
_POINTS = 8
_SHARE_OF_GATES = 0.15


def _network(neurons: Sequence[Vector]) -> StepNetwork:
    return StepNetwork((tuple(neurons[:2]), (neurons[2],)))


class WireNetwork(OnGrid):
    kind = "wiring"

    gate: Gate | None = None
    neurons: tuple[tuple[Exact, ...], ...]  # one right answer. The region is where both hidden neurons fire, or not

    @classmethod
    def generate(cls, seed: int) -> Self:
        random = Random(seed)
        if random.random() < _SHARE_OF_GATES:
            gate, last = random.choice([(Gate.XOR, _BOTH), (Gate.XNOR, _NOT_BOTH)])
            points, labels = plane.gate_rows(gate, bipolar=False)
            return cls(points=points, labels=labels, gate=gate, neurons=(*_BAND, last))
        while True:
            doubled = [(2 * random.randint(-1, 2) + 1, 2 * x, 2 * y) for x, y in random.sample(_DIRECTIONS, 2)]
            sides: dict[tuple[int, ...], list[drawing.Point]] = {}
            for point in plane.GRID:
                sides.setdefault(tuple(plane.output(line, point) for line in doubled), []).append(point)
            # Four points inside, and two beyond each line alone, so that neither line can be spared.
            wanted = {(1, 1): _POINTS // 2, (0, 1): _POINTS // 4, (1, 0): _POINTS // 4}
            if any(len(sides.get(side, ())) < 2 * count for side, count in wanted.items()):
                continue
            points = tuple(sorted(p for side, count in wanted.items() for p in random.sample(sides[side], count)))
            inside = random.random() < 2 / 3
            labels = tuple(int((point in sides[1, 1]) == inside) for point in points)
            if isinstance(plane.prove(points, labels), Inseparable):
                hidden = (tuple(value * _HALF for value in line) for line in doubled)
                return cls(points=points, labels=labels, neurons=(*hidden, _BOTH if inside else _NOT_BOTH))

    @property
    def neuron_fields(self) -> tuple[tuple[str, ...], ...]:
        return NEURON_FIELDS

    @property
    def high_inside(self) -> bool:
        """Whether class 1 is where both hidden neurons fire, rather than everywhere else."""
        return bool(plane.output(self.neurons[2], (1, 1)))

    def fields(self) -> tuple[str, ...]:
        return tuple(field for neuron in NEURON_FIELDS for field in neuron)

    def grade(self, answer: Answer) -> Grade:
        reader = Reader(answer)
        neurons = [weights for fields in NEURON_FIELDS if (weights := reader.vector(fields))]
        if reader.unreadable:
            return Grade(0.0, unreadable=reader.unreadable)
        network = _network(neurons)
        hidden, last = zip(*map(network.forward, self.points), strict=True)
        missed = [row for row, layer in enumerate(last) if layer.outputs[0] != self.labels[row]]
        if not missed:
            return Grade(1.0, (Message.of("wiring_right"),))
        if isinstance(plane.prove([layer.outputs for layer in hidden], self.labels), Separable):
            score, habit, wrong = HIDDEN_SCORE, Habit.OUTPUT_NEURON_MISWIRED, NEURON_FIELDS[2]
        else:
            score, habit, wrong = 0.0, Habit.HIDDEN_LINES_MISPLACED, NEURON_FIELDS[0] + NEURON_FIELDS[1]
        misses = Message.of("wiring_misses", count=len(missed), names=self.names(missed))
        return Grade(score, (misses, self._worked(network, missed[0]), habit.advice), habit, Cell(wrong[0]), wrong)

    def _worked(self, network: StepNetwork, row: int) -> Message:
        hidden, last = network.forward(self.points[row])
        return Message.of(
            "wiring_point_worked",
            name=self.name(row),
            point=working.point(self.points[row]),
            nets=working.point(hidden.nets),
            hidden=working.point(hidden.outputs),
            net=short(last.nets[0]),
            output=last.outputs[0],
            desired=self.labels[row],
        )

    def lines_in(self, answer: Answer) -> list[Vector]:
        return [weights for fields in NEURON_FIELDS[:2] if (weights := Reader(answer).vector(fields))]

    def right_answer(self) -> dict[str, str]:
        return written(self.fields(), (weight for neuron in self.neurons for weight in neuron))

    def wrong_answer(self) -> dict[str, str]:
        return self.right_answer() | written(NEURON_FIELDS[2], (-weight for weight in self.neurons[2]))

    def hint(self) -> tuple[Message, ...]:
        return (Message.of("wiring_hint", inside=int(self.high_inside)),)

    def solution(self) -> tuple[Message, ...]:
        first, second, last = map(working.vector, self.neurons)
        network = _network(self.neurons)
        return (
            Message.of("wiring_solution", first=first, second=second, last=last, inside=int(self.high_inside)),
            *(self._worked(network, row) for row in range(len(self.points))),
        )
