"""Ways of working one neuron's step: the right one, and one for each habit that students fall into.

Each part of a step is worked from the values that the student wrote before it, so a slip costs once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar

from webapp.exercises.grade import Habit
from webapp.exercises.working import dot, moved
from webapp.learning import rule
from webapp.learning.experiment import Experiment
from webapp.learning.learner import AT_ZERO
from webapp.learning.numbers import Vector
from webapp.learning.settings import AtZero, Bias, Update


@dataclass(frozen=True)
class Turn:
    """One pattern, as the student meets it."""

    pattern: Vector  # with its leading constant
    high: bool  # what the teacher wants
    before: Vector  # the student's W, and then earlier ones that could be taken for it
    a_step_ago: Vector
    an_update_ago: Vector
    at_epoch_start: Vector
    at_start: Vector


@dataclass(frozen=True)
class Method:
    """The rule as the experiment sets it."""

    habit: ClassVar[Habit] = Habit.ARITHMETIC
    experiment: Experiment

    def net(self, turn: Turn) -> Fraction:
        return dot(turn.before, turn.pattern)

    def fires(self, turn: Turn, net: Fraction) -> bool:
        return bool(rule.fires(net, int(turn.high), AT_ZERO[self.experiment.settings.at_zero]))

    def coded(self, high: bool) -> int:
        return 1 if high else self.experiment.low

    def output(self, turn: Turn, net: Fraction) -> Fraction:
        return Fraction(self.coded(self.fires(turn, net)))

    def error(self, turn: Turn, output: Fraction) -> Fraction:
        return self.scaled(self.coded(turn.high) - output)

    def scaled(self, error: Fraction) -> Fraction:
        by_sign = self.experiment.settings.update is Update.SIGN
        return error / abs(error) if error and by_sign else error

    def rate(self) -> Fraction:
        return self.experiment.settings.rate

    def learns_bias(self) -> bool:
        return self.experiment.settings.bias is Bias.LEARNED

    def move(self, turn: Turn) -> Vector:
        return turn.pattern if self.learns_bias() else (Fraction(0), *turn.pattern[1:])

    def weights(self, turn: Turn, output: Fraction) -> Vector:
        return moved(turn.before, self.rate() * self.error(turn, output), self.move(turn))


class BiasNotUpdated(Method):
    habit = Habit.BIAS_NOT_UPDATED

    def learns_bias(self) -> bool:
        return False


class FixedBiasUpdated(Method):
    habit = Habit.FIXED_BIAS_UPDATED

    def learns_bias(self) -> bool:
        return True


class ErrorSignReversed(Method):
    habit = Habit.ERROR_SIGN_REVERSED

    def error(self, turn: Turn, output: Fraction) -> Fraction:
        return -super().error(turn, output)


class RateLeftOut(Method):
    habit = Habit.RATE_LEFT_OUT

    def rate(self) -> Fraction:
        return Fraction(1)


class BiasLeftOutOfNet(Method):
    habit = Habit.BIAS_LEFT_OUT_OF_NET

    def net(self, turn: Turn) -> Fraction:
        return dot(turn.before[1:], turn.pattern[1:])


@dataclass(frozen=True)
class WrongSideAtZero(Method):
    habit = Habit.WRONG_SIDE_AT_ZERO
    instead: AtZero | None  # another book's convention, or none: whatever the teacher wants

    def fires(self, turn: Turn, net: Fraction) -> bool:
        if self.instead is None:
            return turn.high if net == 0 else net > 0
        return bool(rule.fires(net, int(turn.high), AT_ZERO[self.instead]))


@dataclass(frozen=True)
class UpdatedWhenRight(Method):
    habit = Habit.UPDATED_WHEN_RIGHT
    when_high: int  # what stands in for the error of a right answer
    when_low: int

    def error(self, turn: Turn, output: Fraction) -> Fraction:
        return super().error(turn, output) or Fraction(self.when_high if turn.high else self.when_low)


class Age(Enum):
    STEP = auto()
    UPDATE = auto()
    EPOCH = auto()
    START = auto()


@dataclass(frozen=True)
class StaleWeights(Method):
    habit = Habit.STALE_WEIGHTS
    age: Age
    updates_them: bool  # whether the update also starts from the old W

    def stale(self, turn: Turn) -> Vector:
        return {
            Age.STEP: turn.a_step_ago,
            Age.UPDATE: turn.an_update_ago,
            Age.EPOCH: turn.at_epoch_start,
            Age.START: turn.at_start,
        }[self.age]

    def net(self, turn: Turn) -> Fraction:
        return dot(self.stale(turn), turn.pattern)

    def weights(self, turn: Turn, output: Fraction) -> Vector:
        base = self.stale(turn) if self.updates_them else turn.before
        return moved(base, self.rate() * self.error(turn, output), self.move(turn))


@dataclass(frozen=True)
class WrongCoding(Method):
    """0 for −1 or the reverse, in the output as written, or in the a or the d of e = d − a."""

    habit = Habit.WRONG_CODING
    low_written: int
    low_output: int
    low_desired: int

    def coded(self, high: bool) -> int:
        return 1 if high else self.low_written

    def error(self, turn: Turn, output: Fraction) -> Fraction:
        return self.scaled(Fraction((1 if turn.high else self.low_desired) - (1 if output > 0 else self.low_output)))


def habits(experiment: Experiment) -> Sequence[Method]:
    """Where two explain a table equally well, the earlier is named."""
    low, other = experiment.low, -1 - experiment.low
    size = int(experiment.gain / experiment.settings.rate)
    stand_ins = dict.fromkeys([(size, -size), (1, -1), (size, size), (1, 1), (1, 0)])
    return [
        BiasNotUpdated(experiment),
        FixedBiasUpdated(experiment),
        ErrorSignReversed(experiment),
        RateLeftOut(experiment),
        BiasLeftOutOfNet(experiment),
        *(WrongSideAtZero(experiment, instead) for instead in (*AtZero, None)),
        *(UpdatedWhenRight(experiment, *errors) for errors in stand_ins),
        *(StaleWeights(experiment, age, updates_them) for updates_them in (False, True) for age in Age),
        WrongCoding(experiment, other, other, other),
        WrongCoding(experiment, other, other, low),
        WrongCoding(experiment, other, low, low),
        WrongCoding(experiment, low, other, other),
    ]
