"""What the exercises on a small grid of points share."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from webapp.exercises import drawing, working
from webapp.exercises.answers import Answer
from webapp.exercises.drawing import Point
from webapp.exercises.grade import Cell, Grade, Habit
from webapp.exercises.variant import Variant
from webapp.exercises.working import Numbers
from webapp.learning import rule, separability
from webapp.learning.gates import Gate, truth_table
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Proof, Split
from webapp.learning.table import Table

REACH = 3
GRID = drawing.grid(-REACH, REACH)
WEIGHT_FIELDS = ("b", "w1", "w2")
POINTS = 6
NEAR_MISS_SCORE = 0.5  # the most for weights that get some point wrong


def output(weights: Numbers, point: Numbers) -> int:
    return int(rule.fires(weights[0] + weights[1] * point[0] + weights[2] * point[1], 1, rule.ZERO_IS_HIGH))


def outputs(weights: Numbers, points: Iterable[Numbers]) -> tuple[int, ...]:
    return tuple(output(weights, point) for point in points)


def prove(points: Sequence[Sequence[int]], labels: Sequence[int]) -> Proof | None:
    """A few points take a bounded time, and a mark must not depend on how busy the server is: so, no deadline."""
    return separability.decide_quickly(
        Split(Table.from_rows(points, labels).patterns, np.array(labels, bool)), math.inf
    )


def gate_rows(gate: Gate, bipolar: bool) -> tuple[tuple[Point, ...], tuple[int, ...]]:
    table = truth_table(gate, bipolar=bipolar)
    return tuple((int(x), int(y)) for x, y in table.inputs.rows()), tuple(table.labels.tolist())


def is_balanced(labels: Sequence[int]) -> bool:
    return 2 <= sum(labels) <= len(labels) - 2


def draw_separable(random: Random) -> tuple[tuple[Point, ...], tuple[int, ...], Vector]:
    """Points, their classes, and weights that fit them. No line parallel to an axis does."""
    while True:
        points = tuple(sorted(random.sample(GRID, POINTS)))
        doubled = [2 * random.randint(-3, 2) + 1, *(2 * random.choice((-2, -1, 1, 2)) for _ in range(2))]
        labels = outputs(doubled, points)
        if is_balanced(labels) and not any(_splits(values, labels) for values in zip(*points, strict=True)):
            return points, labels, tuple(Fraction(value, 2) for value in doubled)


def _splits(values: Sequence[int], labels: Sequence[int]) -> bool:
    low, high = ([value for value, label in zip(values, labels, strict=True) if label == side] for side in (0, 1))
    return max(low) < min(high) or max(high) < min(low)


class OnGrid(Variant):
    """Points of two classes, which pages name A, B, C and so on."""

    points: tuple[Point, ...]
    labels: tuple[int, ...]

    @abstractmethod
    def lines_in(self, answer: Answer) -> list[Vector]:
        """The lines [b, w1, w2] that an answer describes, to be drawn."""

    @staticmethod
    def name(row: int) -> str:
        return chr(ord("A") + row)

    @property
    def pick_fields(self) -> tuple[str, ...]:
        return tuple(f"pick-{self.name(row)}" for row in range(len(self.points)))

    def names(self, rows: Iterable[int]) -> list[str]:
        return [self.name(row) for row in sorted(rows)]

    def missed_by(self, weights: Numbers) -> list[int]:
        return [row for row, given in enumerate(outputs(weights, self.points)) if given != self.labels[row]]

    def worked_point(self, weights: Numbers, row: int) -> Message:
        point = self.points[row]
        return Message.of(
            "point_worked",
            name=self.name(row),
            point=working.point(point),
            net=working.dot_written(weights, (1, *point)),
            output=output(weights, point),
            desired=self.labels[row],
        )

    def worked_points(self, weights: Numbers) -> list[Message]:
        return [self.worked_point(weights, row) for row in range(len(self.points))]

    def grade_separator(self, weights: Vector) -> Grade:
        """Any weights that fit pass. Others earn something only for doing better than a constant output."""
        missed = self.missed_by(weights)
        if not missed:
            return Grade(1.0, (Message.of("weights_fit", weights=working.vector(weights)),))
        smaller_class = min(self.labels.count(0), self.labels.count(1))
        score = NEAR_MISS_SCORE * max(0, 1 - len(missed) / smaller_class)
        habit = self._habit(weights, missed)
        misses = Message.of("weights_miss", count=len(missed), names=self.names(missed))
        feedback = misses, self.worked_point(weights, missed[0]), habit.advice
        return Grade(score, feedback, habit, Cell(WEIGHT_FIELDS[0]), WEIGHT_FIELDS)

    def _habit(self, weights: Vector, missed: Sequence[int]) -> Habit:
        b, w1, w2 = weights
        if (w1 or w2) and not any(working.dot(weights, (1, *self.points[row])) for row in missed):
            return Habit.WRONG_SIDE_AT_ZERO
        meant = {
            Habit.SIDES_SWAPPED: (-b, -w1, -w2),
            Habit.BIAS_SIGN_REVERSED: (-b, w1, w2),
            Habit.AXES_SWAPPED: (b, w2, w1),
        }
        return next((habit for habit, mended in meant.items() if not self.missed_by(mended)), Habit.LINE_MISPLACED)
