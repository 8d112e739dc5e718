"""Work one neuron's trace by hand. "Check my table" is this exercise on a run that the student chose."""

from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random
from typing import Self

from webapp.exercises import drawing, explaining, limits, marking, plane, sheet
from webapp.exercises.answers import Answer, Reader, written
from webapp.exercises.grade import Cell, Grade
from webapp.exercises.marking import Part, Row, Worked
from webapp.exercises.methods import Method
from webapp.exercises.sheet import Line
from webapp.exercises.variant import Variant
from webapp.learning import rule
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Message, Refusal
from webapp.learning.numbers import Vector
from webapp.learning.run import Run
from webapp.learning.settings import Exact, Scheme, Settings
from webapp.learning.table import Table
from webapp.learning.training import train_quickly

# In the first and the second epoch. With fewer, one slip too often ends the table an epoch early and costs four steps.
UPDATES = {(2, 3), (3, 2), (3, 3)}
# Blank epochs come in blocks, so that their number does not tell when to stop.
EPOCHS_IN_A_BLOCK = 6

_GRID = drawing.grid(-2, 2)
_TENTHS = ((5, 5), (5, 5), (10, 5), (20, 10), (2, 1))  # a rate, and what the starting weights are multiples of


def why_not_by_hand(run: Run) -> Message | None:
    table = run.experiment.table
    if run.experiment.scheme is not Scheme.SINGLE:
        return Message.of("check_needs_one_neuron")
    if len(table) > limits.HAND_ROWS or table.inputs.columns > limits.HAND_INPUTS:
        return Message.of("check_table_too_large", rows=limits.HAND_ROWS, inputs=limits.HAND_INPUTS)
    if run.steps > limits.HAND_STEPS:
        return Message.of("check_run_too_long", limit=limits.HAND_STEPS, epochs=limits.HAND_STEPS // len(table))
    return None


class Trace(Variant):
    kind = "trace"

    points: tuple[tuple[Exact, ...], ...]
    labels: tuple[int, ...]  # 1 high, 0 low
    settings: Settings

    @classmethod
    def generate(cls, seed: int) -> Self:
        """Three epochs of four patterns."""
        random = Random(seed)
        on_corners = random.random() < 1 / 3
        while True:
            points = drawing.CORNERS if on_corners else random.sample(_GRID, 4)
            labels = plane.outputs(drawing.whole_numbers(random, 3, 3), points)
            if len(set(labels)) == 1:
                continue
            rate, grain = random.choice(_TENTHS)
            start = [grain * value for value in drawing.whole_numbers(random, 3, 5)]
            epochs = drawing.rehearse([start], rate, points, [[label] for label in labels], rule.STEP_NEURONS)
            if (first := next(epochs)) > 1 and (first, next(epochs)) in UPDATES and not next(epochs):
                weights = [Fraction(value, 10) for value in start]
                settings = Settings.parse({"rate": Fraction(rate, 10), "weights": weights})
                return cls._of(Experiment.create(Table.from_rows(points, labels), settings))

    @classmethod
    def from_run(cls, run: Run) -> Self:
        """Refuses a run that is not one neuron's, or not of hand size."""
        if reason := why_not_by_hand(run):
            raise Refusal.of(reason.code, **reason.params)
        return cls._of(run.experiment)

    @classmethod
    def _of(cls, experiment: Experiment) -> Self:
        table = experiment.table
        settings = experiment.settings.model_copy(update={"holdout": Fraction(0)})
        return cls(points=tuple(table.inputs.rows()), labels=tuple(table.labels.tolist()), settings=settings)

    @cached_property
    def experiment(self) -> Experiment:
        classes = ("-1" if self.settings.coding == "bipolar" else "0", "1")
        return Experiment.create(Table.from_rows(self.points, self.labels, classes), self.settings)

    @cached_property
    def run(self) -> Run:
        run = train_quickly(self.experiment)
        assert run, "a run of hand size is quick"
        return run

    @property
    def start(self) -> Vector:
        """The starting W as pages show it."""
        return self.settings.notation.shown(self.experiment.start[0])

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        rows, right = len(self.points), Method(self.experiment)
        epochs = min(self.settings.max_epochs, (self.run.epochs // EPOCHS_IN_A_BLOCK + 1) * EPOCHS_IN_A_BLOCK)
        return tuple(
            Line(done + 1, done // rows + 1, self.points[row], right.coded(bool(self.labels[row])))
            for done, row in enumerate(islice(marking.presented(self.experiment), epochs * rows))
        )

    def fields(self) -> tuple[str, ...]:
        return sheet.fields(self.lines)

    def grade(self, answer: Answer) -> Grade:
        reader = Reader(answer)
        rows = [
            Row(reader.number(line.nets[0]), reader.number(line.output), reader.vector(line.weights[0]))
            for line in sheet.reached(self.lines, answer)
        ]
        marked = marking.mark(self.run, rows, self.settings.notation)
        wrong = [
            field
            for step, parts in marked.faults.items()
            for part in parts
            for field in self._wrong_fields(marked.steps[step - 1], part)
        ]
        first_wrong = None
        if marked.first_wrong:
            step = marked.first_wrong[0]
            first_wrong = Cell(wrong[0] if wrong else self.lines[step - 1].nets[0], step)
        feedback = explaining.explain(self.run, marked, len(rows))
        return Grade(float(marked.score), feedback, marked.habit, first_wrong, tuple(wrong), reader.unreadable)

    def _wrong_fields(self, step: Worked, part: Part) -> list[str]:
        line = self.lines[step.step - 1]
        if part is not Part.WEIGHTS:
            return [line.nets[0] if part is Part.NET else line.output]
        expected = Method(self.experiment).weights(step.turn, step.output)
        return [field for field, own, due in zip(line.weights[0], step.weights, expected, strict=True) if own != due]

    def right_answer(self) -> dict[str, str]:
        right = Method(self.experiment)
        answer: dict[str, str] = {}
        for line, step in zip(self.lines, self.run.trace(), strict=False):
            weights = self.settings.notation.shown(step.after[0])
            answer |= written(line.fields, (step.nets[0], right.coded(bool(step.outputs[0])), *weights))
        return answer

    def wrong_answer(self) -> dict[str, str]:
        return self.right_answer() | written(self.lines[0].nets, [next(self.run.trace()).nets[0] + 1])

    def hint(self) -> tuple[Message, ...]:
        return Message.of("trace_hint"), self.solution()[0]

    def solution(self) -> tuple[Message, ...]:
        blank = [Row(None, None, None)] * self.run.steps
        steps, right = marking.follow(self.experiment, blank, self.settings.notation), Method(self.experiment)
        return *(explaining.worked_step(step, right) for step in steps), explaining.ending(self.run)
