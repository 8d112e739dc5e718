"""What trained weights answer for patterns they may never have seen."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from webapp.learning.classify import outputs
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.numbers import Weights
from webapp.learning.settings import AtZero, Scheme
from webapp.learning.table import Table

# Answers that are no class. A tie is one only where training counts it as a mistake, whatever the teacher says.
NONE_FIRES, SEVERAL_FIRE, TIE = -1, -2, -3


@dataclass(frozen=True)
class Confusion:
    """`counts[i][j]` rows of class `desired[i]` got the answer `answers[j]`."""

    desired: list[int]
    answers: list[int]
    counts: list[list[int]]


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    answers: Array  # like `table.targets`: an index into the classes, or one of the three codes above

    @classmethod
    def of(cls, experiment: Experiment, weights: Weights, table: Table) -> Self:
        high = outputs(experiment, weights, table.patterns)
        is_direct = experiment.scheme is Scheme.SINGLE or table.has_several_outputs
        if is_direct:
            answers = high.astype(int)
        else:
            firing = high.sum(axis=1)
            answers = np.select([firing == 0, firing > 1], [NONE_FIRES, SEVERAL_FIRE], high.argmax(axis=1))[:, None]
        if experiment.scheme is Scheme.RIVALS:
            nets = table.patterns.comparable_nets(weights)
            answers[(nets == nets.max(axis=1, keepdims=True)).sum(axis=1) > 1] = TIE
        elif experiment.settings.at_zero is AtZero.MISTAKE and not experiment.scheme.competes:
            ties = table.patterns.comparable_nets(weights) == 0
            answers[ties if is_direct else ties.any(axis=1)] = TIE
        return cls(table, answers)

    @cached_property
    def is_right(self) -> Array:
        return np.asarray((self.answers == self.table.targets).all(axis=1))

    @property
    def right(self) -> int:
        return int(self.is_right.sum())

    def confusion(self, target: int = 0) -> Confusion:
        """For one target column: every class, and after them any other answer that was given."""
        classes = list(range(len(self.table.classes)))
        given = self.answers[:, target]
        answers = classes + [code for code in (NONE_FIRES, SEVERAL_FIRE, TIE) if (given == code).any()]
        counts = np.zeros((len(classes), len(classes) - TIE), int)  # the negative codes count from the end
        np.add.at(counts, (self.table.targets[:, target], given), 1)
        return Confusion(classes, answers, counts[:, answers].tolist())
