"""Mark one neuron's hand-worked table: the first wrong cell, the habit behind it, and a score that follows through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import count, islice

from webapp.exercises.grade import Habit
from webapp.exercises.methods import Method, Turn, habits
from webapp.learning.experiment import Experiment
from webapp.learning.numbers import Vector
from webapp.learning.run import Run
from webapp.learning.settings import Notation, Order

ONE_HABIT_SCORE = Fraction(1, 2)


class Part(StrEnum):
    NET = "net"
    OUTPUT = "output"
    WEIGHTS = "weights"


@dataclass(frozen=True)
class Row:
    """What the student wrote for one step. None stands for what could not be read."""

    net: Fraction | None
    output: Fraction | None
    weights: Vector | None


@dataclass(frozen=True)
class Worked:
    """A row in its context. What could not be read is filled in with what would follow, and earns nothing."""

    step: int
    row: int
    turn: Turn
    net: Fraction
    output: Fraction
    weights: Vector
    readable: bool

    def faults(self, method: Method) -> list[Part]:
        """The parts that do not follow, by this method, from the values before them."""
        follows = {
            Part.NET: self.net == method.net(self.turn),
            Part.OUTPUT: self.output == method.output(self.turn, self.net),
            Part.WEIGHTS: self.weights == method.weights(self.turn, self.output),
        }
        return [part for part, holds in follows.items() if not holds]


@dataclass(frozen=True)
class Marking:
    score: Fraction
    steps: Sequence[Worked]  # as far as marking went
    faults: dict[int, list[Part]]  # by step
    earned: int  # the steps that count
    first_wrong: tuple[int, Part] | None
    habit: Habit | None


def presented(experiment: Experiment) -> Iterator[int]:
    """The row of each step, without end: a student may go on after the run has stopped."""
    for epoch in count(1):
        yield from map(int, experiment.orders(epoch)[0])


def follow(experiment: Experiment, rows: Sequence[Row], notation: Notation) -> list[Worked]:
    """With θ = −b a pattern starts with −1, so every formula keeps its form."""
    right, table = Method(experiment), experiment.table
    order = list(islice(presented(experiment), len(rows)))
    patterns = dict(zip(order, table.patterns.exact.rows(order), strict=True))
    start = before = a_step_ago = an_update_ago = at_epoch_start = notation.shown(experiment.start[0])
    steps = []
    for done, (row, cells) in enumerate(zip(order, rows, strict=True)):
        if done % len(table) == 0:
            at_epoch_start = before
        pattern, high = notation.shown(patterns[row]), bool(experiment.desired[row, 0])
        turn = Turn(pattern, high, before, a_step_ago, an_update_ago, at_epoch_start, start)
        net = right.net(turn) if cells.net is None else cells.net
        output = right.output(turn, net) if cells.output is None else cells.output
        weights = cells.weights or right.weights(turn, output)
        readable = None not in (cells.net, cells.output, cells.weights)
        steps.append(Worked(done + 1, row, turn, net, output, weights, readable))
        if weights != before:
            an_update_ago = before
        a_step_ago, before = before, weights
    return steps


def mark(run: Run, rows: Sequence[Row], notation: Notation = Notation.BIAS) -> Marking:
    experiment, right = run.experiment, Method(run.experiment)
    every_step = follow(experiment, rows, notation)
    end = min(run.steps, _first_clean_epoch_end(every_step, right) or run.steps)
    steps = every_step[:end]
    faults = {step.step: parts for step in steps if (parts := step.faults(right))}
    sound = [step for step in steps if step.readable and step.step not in faults]
    if len(faults) >= 2:
        repeats = _repeats(steps)
        sound = [step for step in sound if step.step not in repeats]
    score = Fraction(len(sound), run.steps)

    if not faults:
        if len(steps) == run.steps:
            return Marking(score, steps, faults, len(sound), None, None)
        return Marking(score, steps, faults, len(sound), (len(steps) + 1, Part.NET), Habit.STOPPED_EARLY)

    first = min(faults)
    suspects = [method for method in habits(experiment) if faults[first][0] not in steps[first - 1].faults(method)]
    # Every step is evidence, also those past the end of the marking.
    likeliest = min(suspects, key=lambda method: sum(len(step.faults(method)) for step in every_step), default=right)
    finished = len(steps) == end or _ends_in_cycle(steps, experiment)
    if finished and any(all(step.readable and not step.faults(method) for step in steps) for method in suspects):
        score = max(score, ONE_HABIT_SCORE)
    return Marking(score, steps, faults, len(sound), (first, faults[first][0]), likeliest.habit)


def _first_clean_epoch_end(steps: Sequence[Worked], right: Method) -> int | None:
    rows = len(right.experiment.table)
    ends = range(rows, len(steps) + 1, rows)
    return next((end for end in ends if not any(_is_mistake(step, right) for step in steps[end - rows : end])), None)


def _is_mistake(step: Worked, right: Method) -> bool:
    """Whether the student took this step for a mistake. One who miswrote a, but updated as n demanded, did."""
    turn = step.turn
    return (step.output > 0) != turn.high or (step.weights != turn.before and right.fires(turn, step.net) != turn.high)


def _repeats(steps: Sequence[Worked]) -> set[int]:
    """The steps whose cells were all written before, for the same pattern."""
    first_seen: dict[object, int] = {}
    return {
        step.step
        for step in steps
        if first_seen.setdefault((step.row, step.net, step.output, step.weights), step.step) != step.step
    }


def _ends_in_cycle(steps: Sequence[Worked], experiment: Experiment) -> bool:
    """Whether the student stopped, as a run does, on meeting an earlier epoch's W again."""
    rows = len(experiment.table)
    if len(steps) % rows or experiment.settings.order is not Order.GIVEN:
        return False
    return steps[-1].weights in {step.turn.before for step in steps[::rows]}
