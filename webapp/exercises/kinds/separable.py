"""Is it separable? Give a line, or pick the patterns that conflict."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Self

from webapp.exercises import plane, working
from webapp.exercises.answers import PICKED, Answer, Reader, written
from webapp.exercises.grade import Cell, Grade, Habit
from webapp.exercises.plane import WEIGHT_FIELDS, OnGrid
from webapp.learning.gates import Gate
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Inseparable, Proof, Separable
from webapp.learning.settings import Exact
from webapp.text.numbers import short

VERDICT, YES, NO = "separable", "yes", "no"
MOST_PICKED = 4  # in the plane, four points always suffice to show a conflict
VERDICT_SCORE = 0.25  # for the right verdict with a wrong proof: a coin gets it half the time

_GATES = (Gate.XOR, Gate.XNOR, Gate.AND, Gate.NOR)
_SHARE_OF_GATES = 0.08


class IsItSeparable(OnGrid):
    kind = "separable"

    fitting: tuple[Exact, ...] | None = None  # friendlier than the weights that a solver would find

    @classmethod
    def generate(cls, seed: int) -> Self:
        """The sets that are not separable are one changed label away from being so, and look much the same."""
        random = Random(seed)
        if random.random() < _SHARE_OF_GATES:
            points, labels = plane.gate_rows(random.choice(_GATES), bipolar=random.random() < 0.5)
            return cls(points=points, labels=labels)
        separable = random.random() < 0.5
        while True:
            points, labels, weights = plane.draw_separable(random)
            if separable:
                return cls(points=points, labels=labels, fitting=weights)
            flipped = random.randrange(len(points))
            labels = tuple(label ^ (row == flipped) for row, label in enumerate(labels))
            if plane.is_balanced(labels) and isinstance(plane.prove(points, labels), Inseparable):
                return cls(points=points, labels=labels)

    @cached_property
    def proof(self) -> Proof | None:
        return Separable(self.fitting) if self.fitting else plane.prove(self.points, self.labels)

    @property
    def most_picked(self) -> int:
        return MOST_PICKED

    def fields(self) -> tuple[str, ...]:
        return VERDICT, *WEIGHT_FIELDS, *self.pick_fields

    def grade(self, answer: Answer) -> Grade:
        reader = Reader(answer)
        verdict = reader.typed(VERDICT)
        if verdict not in (YES, NO):
            return Grade(0.0, unreadable={VERDICT: Message.of("verdict_not_chosen")})
        grade = self._grade_line(reader) if verdict == YES else self._grade_conflict(reader)
        if (verdict == YES) == isinstance(self.proof, Separable):
            return replace(grade, score=max(grade.score, VERDICT_SCORE))
        habit = Habit.WRONG_VERDICT
        feedback = *grade.feedback[:-1], habit.advice  # in place of the advice on mending that proof
        return replace(grade, score=0.0, feedback=feedback, habit=habit, first_wrong=Cell(VERDICT))

    def _grade_line(self, reader: Reader) -> Grade:
        weights = reader.vector(WEIGHT_FIELDS)
        return self.grade_separator(weights) if weights else Grade(0.0, unreadable=reader.unreadable)

    def _grade_conflict(self, reader: Reader) -> Grade:
        rows = sorted(reader.picks(self.pick_fields))
        if not 2 <= len(rows) <= MOST_PICKED:
            return Grade(0.0, unreadable={self.pick_fields[0]: Message.of("conflict_size", most=MOST_PICKED)})
        proof = plane.prove([self.points[row] for row in rows], [self.labels[row] for row in rows])
        if not isinstance(proof, Separable):
            return Grade(1.0, (Message.of("conflict_right", names=self.names(rows)),))
        habit, wrong = Habit.WRONG_ROWS_PICKED, tuple(self.pick_fields[row] for row in rows)
        split = Message.of("conflict_separable", names=self.names(rows), weights=working.vector(proof.weights))
        return Grade(0.0, (split, Message.of("conflict_advice")), habit, Cell(wrong[0]), wrong)

    def lines_in(self, answer: Answer) -> list[Vector]:
        reader = Reader(answer)
        return [weights] if reader.typed(VERDICT) == YES and (weights := reader.vector(WEIGHT_FIELDS)) else []

    def right_answer(self) -> dict[str, str]:
        if isinstance(self.proof, Separable):
            return {VERDICT: YES} | written(WEIGHT_FIELDS, self.proof.weights)
        assert isinstance(self.proof, Inseparable)
        return {VERDICT: NO} | {self.pick_fields[row]: PICKED for row in self.proof.witness}

    def wrong_answer(self) -> dict[str, str]:
        if isinstance(self.proof, Separable):
            return {VERDICT: NO} | dict.fromkeys(self.pick_fields[:MOST_PICKED], PICKED)
        return {VERDICT: YES} | written(WEIGHT_FIELDS, (0, 1, 1))

    def hint(self) -> tuple[Message, ...]:
        return Habit.WRONG_VERDICT.advice, Message.of("conflict_advice")

    def solution(self) -> tuple[Message, ...]:
        if isinstance(self.proof, Separable):
            weights = self.proof.weights
            return Message.of("separable_solution", weights=working.vector(weights)), *self.worked_points(weights)
        assert isinstance(self.proof, Inseparable)
        # Each class holds half of the multipliers, so twice them is a mixture of its points.
        shares = {row: 2 * share for row, share in sorted(self.proof.witness.items())}
        low, high = ({row: share for row, share in shares.items() if self.labels[row] == side} for side in (0, 1))
        meeting = [sum(share * self.points[row][axis] for row, share in high.items()) for axis in (0, 1)]
        mixtures = [" + ".join(f"{short(share)}·{self.name(row)}" for row, share in mix.items()) for mix in (high, low)]
        return (
            Message.of("conflict_solution", names=self.names(shares)),
            Message.of("conflict_meeting", point=working.point(meeting), high=mixtures[0], low=mixtures[1]),
        )
