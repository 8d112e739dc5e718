"""Given W, draw its line and pick the patterns that it misclassifies."""

from random import Random
from typing import Self

from webapp.exercises import drawing, plane, working
from webapp.exercises.answers import PICKED, Answer, Reader, written
from webapp.exercises.drawing import Point
from webapp.exercises.grade import Cell, Grade, Habit
from webapp.exercises.plane import OnGrid
from webapp.exercises.working import Numbers
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector

ENDS = (("x1", "y1"), ("x2", "y2"))  # two points of the line
_END_FIELDS = (*ENDS[0], *ENDS[1])


def _is_on(weights: Numbers, point: Numbers) -> bool:
    return weights[1] * point[0] + weights[2] * point[1] == -weights[0]


def _grid_points_on(weights: Numbers) -> list[Point]:
    return [point for point in plane.GRID if _is_on(weights, point)]


class DrawLine(OnGrid):
    kind = "line"

    weights: tuple[int, int, int]

    @classmethod
    def generate(cls, seed: int) -> Self:
        """The line passes through points of the grid, so it can be drawn with two taps."""
        random = Random(seed)
        while True:
            b, w1, w2 = weights = drawing.whole_numbers(random, 3, 3)
            points = tuple(sorted(random.sample(plane.GRID, plane.POINTS)))
            given = plane.outputs(weights, points)
            flipped = random.sample(range(len(points)), random.randint(1, 3))
            labels = tuple(label ^ (row in flipped) for row, label in enumerate(given))
            if b and w1 and w2 and all(map(plane.is_balanced, (given, labels))) and len(_grid_points_on(weights)) > 1:
                return cls(points=points, labels=labels, weights=(b, w1, w2))

    @property
    def ends(self) -> tuple[tuple[str, str], ...]:
        return ENDS

    def fields(self) -> tuple[str, ...]:
        return *_END_FIELDS, *self.pick_fields

    def grade(self, answer: Answer) -> Grade:
        """The line and the patterns are worth half each."""
        reader = Reader(answer)
        ends = self._read_ends(reader)
        parts = self._grade_line(ends) if ends else Grade(0.0), self._grade_picks(reader.picks(self.pick_fields))
        wrong = tuple(field for part in parts for field in part.wrong)
        return Grade(
            score=sum(part.score for part in parts) / 2,
            feedback=tuple(message for part in parts for message in part.feedback),
            habit=parts[0].habit or parts[1].habit,
            first_wrong=Cell(wrong[0]) if wrong else None,
            wrong=wrong,
            unreadable=reader.unreadable,
        )

    @staticmethod
    def _read_ends(reader: Reader) -> tuple[Vector, Vector] | None:
        first, second = (reader.vector(fields) for fields in ENDS)
        if not (first and second):
            return None
        if first == second:
            reader.unreadable[ENDS[1][0]] = Message.of("line_needs_two_points")
            return None
        return first, second

    def _grade_line(self, ends: tuple[Vector, Vector]) -> Grade:
        off = {fields: end for fields, end in zip(ENDS, ends, strict=True) if not _is_on(self.weights, end)}
        if not off:
            return Grade(1.0, (Message.of("line_right"),))
        b, w1, w2 = self.weights
        drawn = {Habit.BIAS_SIGN_REVERSED: (-b, w1, w2), Habit.AXES_SWAPPED: (b, w2, w1)}
        drawn[Habit.BIAS_LEFT_OUT_OF_NET] = (0, w1, w2)
        fitting = (habit for habit, line in drawn.items() if all(_is_on(line, end) for end in ends))
        habit, end = next(fitting, Habit.LINE_MISPLACED), next(iter(off.values()))
        miss = Message.of("line_point_off", point=working.point(end), net=working.dot_written(self.weights, (1, *end)))
        return Grade(0.0, (miss, habit.advice), habit, wrong=tuple(field for fields in off for field in fields))

    def _grade_picks(self, picked: set[int]) -> Grade:
        missed = set(self.missed_by(self.weights))
        wrong = sorted(picked ^ missed)
        if not wrong:
            return Grade(1.0, (Message.of("line_picks_right"),))
        on_line = all(_is_on(self.weights, self.points[row]) for row in wrong)
        habit = Habit.WRONG_SIDE_AT_ZERO if on_line else Habit.WRONG_ROWS_PICKED
        code = "line_pick_needless" if wrong[0] in picked else "line_pick_missing"
        feedback = Message.of(code, name=self.name(wrong[0])), self.worked_point(self.weights, wrong[0]), habit.advice
        # Only the first is marked: marking every box would give the answer away.
        return Grade(max(0, 1 - len(wrong) / len(missed)), feedback, habit, wrong=(self.pick_fields[wrong[0]],))

    def lines_in(self, answer: Answer) -> list[Vector]:
        if not (ends := self._read_ends(Reader(answer))):
            return []
        (x1, y1), (x2, y2) = ends
        return [(x1 * y2 - x2 * y1, y1 - y2, x2 - x1)]

    def _own_ends(self) -> tuple[Point, Point]:
        first, *_, last = _grid_points_on(self.weights)
        return first, last

    def right_answer(self) -> dict[str, str]:
        first, last = self._own_ends()
        picks = {self.pick_fields[row]: PICKED for row in self.missed_by(self.weights)}
        return written(_END_FIELDS, (*first, *last)) | picks

    def wrong_answer(self) -> dict[str, str]:
        """The line that the opposite bias would give."""
        return self.right_answer() | written(_END_FIELDS, (-value for end in self._own_ends() for value in end))

    def hint(self) -> tuple[Message, ...]:
        return (Message.of("line_hint", equation=working.equation(self.weights)),)

    def solution(self) -> tuple[Message, ...]:
        first, last = map(working.point, self._own_ends())
        missed = self.missed_by(self.weights)
        return (
            Message.of("line_solution", equation=working.equation(self.weights), first=first, second=last),
            *self.worked_points(self.weights),
            Message.of("weights_miss", count=len(missed), names=self.names(missed)),
        )
