"""The lessons' live figures. Each is a model of its controls, which works out what they show."""

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field

from webapp.figures import equations
from webapp.figures.networks.step_plane import region_figure
from webapp.figures.scenes import scene_for
from webapp.figures.stills import still, still_at
from webapp.figures.style import Json
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.gates import Gate, truth_table
from webapp.learning.networks import step as step_networks
from webapp.learning.networks.examples import EXAMPLES
from webapp.learning.networks.step import LayerPass, StepNetwork
from webapp.learning.numbers import Vector
from webapp.learning.run import Run, Step
from webapp.learning.settings import Exact, Model, Notation, Settings
from webapp.learning.table import Table
from webapp.learning.training import train_quickly

Weight = Annotated[Exact, Field(ge=-3, le=3)]
Position = Annotated[int, Field(ge=1)]

_SLIDES_START = ("1.5", "0.5", "1.5")
_THREE_CLASSES = Table.from_rows([(0, 2), (2, 1), (0, 0), (1, 2), (2, -1), (-1, -1)], [0, 1, 2, 0, 1, 2], "ABC")


@dataclass(frozen=True)
class Moment:
    """A step of a run, which the lesson's slider reached at `position` of `positions`."""

    run: Run
    step: Step
    position: int
    positions: int
    figure: Json

    @classmethod
    def among(cls, run: Run, steps: list[Step], position: int, language: str) -> Self:
        position = min(position, len(steps))
        step = steps[position - 1]
        return cls(run, step, position, len(steps), still_at(run, step.number, language))

    @property
    def reinforced(self) -> int:
        return sum(step.errors[0] > 0 for step in _steps(self.run))


@dataclass(frozen=True)
class Wiring:
    """A network with given weights, and what it makes of a table."""

    table: Table
    network: StepNetwork
    wrong: Array
    figure: Json

    @classmethod
    def of(cls, table: Table, network: StepNetwork, figure: Json | None = None) -> Self:
        wrong = network.wrong(table)
        return cls(table, network, wrong, figure or region_figure(table, network, wrong))

    @property
    def mistakes(self) -> int:
        return int(self.wrong.sum())

    @property
    def rows(self) -> list[tuple[tuple[LayerPass, ...], int]]:
        """Each pattern's way through the layers, and its desired output."""
        return list(zip(map(self.network.forward, self.table.inputs.rows()), self.table.labels.tolist(), strict=True))

    @property
    def boundary(self) -> str:
        """The first neuron's line, solved for an input; empty if it has none."""
        row = self.network.layers[0][0]
        if not any(row[1:]):
            return ""
        return equations.solved_equation(row) or equations.boundary_equation(row, Notation.BIAS)


class Controls(Model):
    @abstractmethod
    def show(self, language: str) -> Moment | Wiring: ...


class Training(Controls):
    """Controls that stand for a run, which the lab can open."""

    @abstractmethod
    def run(self) -> Run: ...


class _Stepped(Training):
    step: Position = 1

    def show(self, language: str) -> Moment:
        return Moment.among(self.run(), _steps(self.run()), self.step, language)


class OneNeuron(Training):
    b: Weight = Fraction("-0.5")
    w1: Weight = Fraction(1)
    w2: Weight = Fraction("0.8")

    @property
    def weights(self) -> Vector:
        return self.b, self.w1, self.w2

    def run(self) -> Run:
        return _trained(truth_table(Gate.AND), weights=self.weights)

    def show(self, language: str) -> Wiring:
        scene = scene_for(_gate_run(Gate.AND), language)
        figure = still(scene, scene.picture((self.weights,)))
        return Wiring.of(scene.shown, StepNetwork.of([[self.weights]]), figure)


class Rule(_Stepped):
    gate: Literal["and", "nand", "nor"] = "and"

    def run(self) -> Run:
        return _gate_run(Gate(self.gate), ("0.5", "-1", "1"), rate="0.5")


class WorkedExample(_Stepped):
    gate: Literal["or", "and"] = "or"
    order: Literal["up", "down"] = "up"

    def run(self) -> Run:
        return _gate_run(Gate(self.gate), _SLIDES_START, downwards=self.order == "down")


class TwoLines(Controls):
    gate: Literal["xor", "xnor"] = "xor"
    neurons: Literal["1", "3"] = "1"
    b1: Weight = Fraction("-0.5")
    b2: Weight = Fraction("-2.4")

    def show(self, language: str) -> Wiring:
        lines = [(self.b1, 1, 1), (self.b2, 1, 1)]
        joining = (step_networks.XOR if self.gate == "xor" else step_networks.XNOR).layers[1]
        network = StepNetwork.of([lines[:1]] if self.neurons == "1" else [lines, joining])
        return Wiring.of(truth_table(Gate(self.gate)), network)


class Layers(Controls):
    problem: Literal["xor", "meshed", "general"] = "general"
    layers: Annotated[int, Field(ge=1, le=3)] = 1

    def show(self, language: str) -> Wiring:
        example = EXAMPLES[self.problem]
        return Wiring.of(example.table, example.with_layers(self.layers))


class Reinforcement(Training):
    start: Literal["slides", "zeros"] = "slides"
    rate: Literal["0.01", "0.1", "1", "10"] = "0.1"
    step: Position = 1  # among the updates alone

    def run(self) -> Run:
        return _gate_run(Gate.OR, _SLIDES_START if self.start == "slides" else "zeros", rate=self.rate)

    def show(self, language: str) -> Moment:
        return Moment.among(self.run(), [step for step in _steps(self.run()) if step.updated], self.step, language)


class SeveralClasses(_Stepped):
    step: Position = 2

    def run(self) -> Run:
        return _three_classes_run()


LESSONS: dict[str, type[Controls]] = {
    "neuron": OneNeuron,
    "rule": Rule,
    "example": WorkedExample,
    "xor": TwoLines,
    "layers": Layers,
    "reinforcement": Reinforcement,
    "classes": SeveralClasses,
}


def _trained(table: Table, **settings: object) -> Run:
    run = train_quickly(Experiment.create(table, Settings.parse(settings)))
    assert run is not None, "a lesson's runs are all short"
    return run


@cache
def _gate_run(gate: Gate, start: str | tuple[str, ...] = "zeros", *, rate: str = "1", downwards: bool = False) -> Run:
    return _trained(truth_table(gate).take(slice(None, None, -1 if downwards else 1)), weights=start, rate=rate)


@cache
def _three_classes_run() -> Run:
    return _trained(_THREE_CLASSES)


@cache
def _steps(run: Run) -> list[Step]:
    return list(run.trace())
