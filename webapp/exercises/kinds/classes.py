"""Work the steps of a network with one subnet for each of three classes, where the largest φ wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

import numpy as np

from webapp.exercises import drawing, sheet, working
from webapp.exercises.answers import Answer, Reader, written
from webapp.exercises.drawing import Point
from webapp.exercises.grade import Cell, Grade, Habit
from webapp.exercises.sheet import Line
from webapp.exercises.variant import Variant
from webapp.learning import rule
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector, Weights
from webapp.text.numbers import short, subscript

CLASSES = 3
STEPS = 5
UPDATES = 3

_GRID = drawing.grid(-2, 2)


@dataclass(frozen=True)
class _Step:
    """One line as written. A cell that is blank or unreadable holds what would follow from the cells before it."""

    line: Line
    rate: int
    before: Weights
    nets: Vector
    winner: int  # from 0
    after: Weights

    @property
    def pattern(self) -> Vector:
        return Fraction(1), *self.line.inputs

    @property
    def errors(self) -> list[int]:
        return _errors(self.line, self.winner)


@dataclass(frozen=True)
class _Fault:
    fields: Sequence[str]
    habit: Habit
    message: Message


def _errors(line: Line, winner: int) -> list[int]:
    return [(neuron == line.desired - 1) - (neuron == winner) for neuron in range(CLASSES)]


def _largest(nets: Vector) -> int:
    return rule.largest(np.array(nets, object))


def _faults(step: _Step) -> Iterator[_Fault]:
    line, pattern = step.line, step.pattern
    for neuron, (weights, net) in enumerate(zip(step.before, step.nets, strict=True)):
        if net != working.dot(weights, pattern):
            no_bias = net == working.dot(weights[1:], pattern[1:])
            facts = {"neuron": subscript(neuron + 1), "wrote": short(net), "net": working.dot_written(weights, pattern)}
            message = Message.of("classes_wrong_net", step=line.step, **facts)
            yield _Fault([line.nets[neuron]], Habit.BIAS_LEFT_OUT_OF_NET if no_bias else Habit.ARITHMETIC, message)
    if step.winner != (winner := _largest(step.nets)):
        nets = working.point(step.nets)
        message = Message.of(
            "classes_wrong_winner", step=line.step, wrote=step.winner + 1, nets=nets, winner=winner + 1
        )
        yield _Fault([line.output], Habit.WRONG_WINNER, message)
    for neuron, (before, after, error) in enumerate(zip(step.before, step.after, step.errors, strict=True)):
        if after != (due := working.moved(before, step.rate * error, pattern)):
            update = working.move_written(before, step.rate, error, pattern) if error else working.vector(before)
            facts = {"neuron": subscript(neuron + 1), "wrote": working.vector(after), "update": update}
            fields = [field for field, own, right in zip(line.weights[neuron], after, due, strict=True) if own != right]
            yield _Fault(
                fields, _update_habit(step, neuron), Message.of("classes_wrong_update", step=line.step, **facts)
            )


def _update_habit(step: _Step, neuron: int) -> Habit:
    before, error, pattern = step.before[neuron], step.errors[neuron], step.pattern
    amount = step.rate * error
    if error:
        forgotten = Habit.TEACHER_NOT_REINFORCED if error > 0 else Habit.WINNER_NOT_WEAKENED
        results = {
            working.moved(before, amount, (0, *pattern[1:])): Habit.BIAS_NOT_UPDATED,
            working.moved(before, error, pattern): Habit.RATE_LEFT_OUT,
            working.moved(before, -amount, pattern): Habit.ERROR_SIGN_REVERSED,
            before: forgotten,
        }
    else:
        needless = Habit.BYSTANDER_CHANGED if any(step.errors) else Habit.UPDATED_WHEN_RIGHT
        results = {working.moved(before, sign * step.rate, pattern): needless for sign in (1, -1)}
    return results.get(step.after[neuron], Habit.ARITHMETIC)


class SeveralClasses(Variant):
    kind = "classes"

    points: tuple[Point, ...]
    labels: tuple[int, ...]  # from 0
    start: tuple[tuple[int, ...], ...]
    rate: int

    @classmethod
    def generate(cls, seed: int) -> Self:
        random = Random(seed)
        while True:
            points = random.sample(_GRID, STEPS)
            labels = random.sample([*range(CLASSES), *random.sample(range(CLASSES), STEPS - CLASSES)], STEPS)
            start = tuple(tuple(drawing.whole_numbers(random, 3, 2)) for _ in range(CLASSES))
            rate = random.choice((1, 1, 2))
            desired = [[int(neuron == label) for neuron in range(CLASSES)] for label in labels]
            if next(drawing.rehearse(start, rate, points, desired, rule.WINNER)) == UPDATES:
                return cls(points=tuple(points), labels=tuple(labels), start=start, rate=rate)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(
            Line(step, 1, tuple(map(Fraction, point)), label + 1, CLASSES)
            for step, (point, label) in enumerate(zip(self.points, self.labels, strict=True), 1)
        )

    def fields(self) -> tuple[str, ...]:
        return sheet.fields(self.lines)

    def _follow(self, lines: Sequence[Line], reader: Reader) -> Iterator[_Step]:
        before = tuple(tuple(map(Fraction, row)) for row in self.start)
        for line in lines:
            pattern = (Fraction(1), *line.inputs)
            nets = reader.vector(line.nets) or tuple(working.dot(weights, pattern) for weights in before)
            winner = (self._read_class(reader, line.output) or _largest(nets) + 1) - 1
            after = tuple(
                reader.vector(fields) or working.moved(weights, self.rate * error, pattern)
                for fields, weights, error in zip(line.weights, before, _errors(line, winner), strict=True)
            )
            yield _Step(line, self.rate, before, nets, winner, after)
            before = after

    @staticmethod
    def _read_class(reader: Reader, field: str) -> int | None:
        number = reader.number(field)
        if number is not None and number in range(1, CLASSES + 1):
            return int(number)
        reader.unreadable[field] = Message.of("class_number_expected", last=CLASSES)
        return None

    def grade(self, answer: Answer) -> Grade:
        reader = Reader(answer)
        steps = list(self._follow(sheet.reached(self.lines, answer), reader))
        faults = [(step.line.step, fault) for step in steps for fault in _faults(step)]
        wrong = tuple(field for _, fault in faults for field in fault.fields)
        spoilt = {*wrong, *reader.unreadable}
        sound = sum(spoilt.isdisjoint(step.line.fields) for step in steps)
        score = sound / len(self.lines)
        if faults:
            number, fault = faults[0]
            counted = Message.of("steps_that_count", count=sound, steps=len(self.lines))
            feedback = fault.message, fault.habit.advice, counted
            return Grade(score, feedback, fault.habit, Cell(wrong[0], number), wrong, reader.unreadable)
        if len(steps) < len(self.lines):
            line, unfinished = self.lines[len(steps)], Message.of("classes_unfinished", step=len(steps))
            return Grade(
                score, (unfinished,), Habit.STOPPED_EARLY, Cell(line.nets[0], line.step), (), reader.unreadable
            )
        return Grade(score, (Message.of("classes_right"),), unreadable=reader.unreadable)

    def _right_steps(self) -> Iterator[_Step]:
        return self._follow(self.lines, Reader({}))

    def right_answer(self) -> dict[str, str]:
        cells = ((*step.nets, Fraction(step.winner + 1), *sum(step.after, ())) for step in self._right_steps())
        return written(self.fields(), (cell for line in cells for cell in line))

    def wrong_answer(self) -> dict[str, str]:
        first = next(self._right_steps())
        return self.right_answer() | written([first.line.output], [(first.winner + 1) % CLASSES + 1])

    def hint(self) -> tuple[Message, ...]:
        return Message.of("classes_hint"), *self._worked(next(self._right_steps()))

    def solution(self) -> tuple[Message, ...]:
        return tuple(message for step in self._right_steps() for message in self._worked(step))

    def _worked(self, step: _Step) -> Iterator[Message]:
        line = step.line
        nets = "; ".join(
            f"φ{subscript(neuron)} = {working.dot_written(weights, step.pattern)}"
            for neuron, weights in enumerate(step.before, 1)
        )
        updates = "; ".join(
            f"W{subscript(neuron)} = {working.move_written(weights, self.rate, error, step.pattern)}"
            for neuron, (weights, error) in enumerate(zip(step.before, step.errors, strict=True), 1)
            if error
        )
        yield Message.of("classes_step_nets", step=line.step, nets=nets)
        code = "classes_step_updates" if updates else "classes_step_keeps"
        yield Message.of(code, winner=step.winner + 1, desired=line.desired, updates=updates)
