"""What marking an answer gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from webapp.learning.messages import Message


class Habit(StrEnum):
    """The cause of a mistake. Marks store these names, so they never change."""

    BIAS_NOT_UPDATED = "bias_not_updated"
    FIXED_BIAS_UPDATED = "fixed_bias_updated"
    ERROR_SIGN_REVERSED = "error_sign_reversed"
    RATE_LEFT_OUT = "rate_left_out"
    BIAS_LEFT_OUT_OF_NET = "bias_left_out_of_net"
    WRONG_SIDE_AT_ZERO = "wrong_side_at_zero"
    UPDATED_WHEN_RIGHT = "updated_when_right"
    STALE_WEIGHTS = "stale_weights"
    WRONG_CODING = "wrong_coding"
    STOPPED_EARLY = "stopped_early"
    ARITHMETIC = "arithmetic"

    WRONG_WINNER = "wrong_winner"
    WINNER_NOT_WEAKENED = "winner_not_weakened"
    TEACHER_NOT_REINFORCED = "teacher_not_reinforced"
    BYSTANDER_CHANGED = "bystander_changed"

    SIDES_SWAPPED = "sides_swapped"
    BIAS_SIGN_REVERSED = "bias_sign_reversed"
    AXES_SWAPPED = "axes_swapped"
    LINE_MISPLACED = "line_misplaced"
    WRONG_ROWS_PICKED = "wrong_rows_picked"
    WRONG_VERDICT = "wrong_verdict"
    HIDDEN_LINES_MISPLACED = "hidden_lines_misplaced"
    OUTPUT_NEURON_MISWIRED = "output_neuron_miswired"

    @property
    def label(self) -> Message:
        """A few words, for a heading or a class's board."""
        return Message.of(f"habit_{self}")

    @property
    def advice(self) -> Message:
        return Message.of(f"advice_{self}")


@dataclass(frozen=True)
class Cell:
    field: str  # the form field
    step: int | None = None  # in exercises that are worked step by step


@dataclass(frozen=True)
class Grade:
    """With `unreadable` cells, ask for them again instead of counting an attempt. Where that is too late, as at a
    deadline, the rest of the grade stands for what could be read."""

    score: float  # from 0 to 1
    feedback: tuple[Message, ...] = ()
    habit: Habit | None = None
    first_wrong: Cell | None = None
    wrong: tuple[str, ...] = ()  # every field that does not follow from the student's own earlier values
    unreadable: Mapping[str, Message] = field(default_factory=dict)  # by field

    @property
    def correct(self) -> bool:
        return self.score == 1

    @property
    def percent(self) -> int:
        """Only a correct answer rounds to 100."""
        return 100 if self.correct else min(99, int(self.score * 100 + 0.5))

    def to_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = _ADAPTER.dump_python(self, mode="json")
        return stored

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Grade":
        return _ADAPTER.validate_python(stored)


_ADAPTER = TypeAdapter(Grade)
