"""Find weights for a gate or a set of points."""

from random import Random
from typing import Self

from webapp.exercises import plane, working
from webapp.exercises.answers import Answer, Reader, written
from webapp.exercises.grade import Grade
from webapp.exercises.plane import WEIGHT_FIELDS, OnGrid
from webapp.learning.gates import Gate
from webapp.learning.messages import Message
from webapp.learning.numbers import Vector
from webapp.learning.proofs import Separable
from webapp.learning.settings import Exact

_GATES = (Gate.OR, Gate.AND, Gate.NAND, Gate.NOR)
_SHARE_OF_GATES = 0.15


class FindWeights(OnGrid):
    kind = "weights"

    gate: Gate | None = None
    fitting: tuple[Exact, ...]  # one of the many right answers

    @classmethod
    def generate(cls, seed: int) -> Self:
        random = Random(seed)
        if random.random() >= _SHARE_OF_GATES:
            points, labels, weights = plane.draw_separable(random)
            return cls(points=points, labels=labels, fitting=weights)
        gate = random.choice(_GATES)
        points, labels = plane.gate_rows(gate, bipolar=random.random() < 0.5)
        proof = plane.prove(points, labels)
        assert isinstance(proof, Separable)
        return cls(points=points, labels=labels, gate=gate, fitting=proof.weights)

    def fields(self) -> tuple[str, ...]:
        return WEIGHT_FIELDS

    def grade(self, answer: Answer) -> Grade:
        reader = Reader(answer)
        weights = reader.vector(WEIGHT_FIELDS)
        return self.grade_separator(weights) if weights else Grade(0.0, unreadable=reader.unreadable)

    def lines_in(self, answer: Answer) -> list[Vector]:
        return [weights] if (weights := Reader(answer).vector(WEIGHT_FIELDS)) else []

    def right_answer(self) -> dict[str, str]:
        return written(WEIGHT_FIELDS, self.fitting)

    def wrong_answer(self) -> dict[str, str]:
        return written(WEIGHT_FIELDS, (-weight for weight in self.fitting))

    def hint(self) -> tuple[Message, ...]:
        return (Message.of("weights_hint", direction=working.point(self.fitting[1:])),)

    def solution(self) -> tuple[Message, ...]:
        return Message.of("weights_solution", weights=working.vector(self.fitting)), *self.worked_points(self.fitting)
