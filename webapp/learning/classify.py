"""What fixed weights make of a whole table, exactly."""

import numpy as np
from numpy.typing import NDArray

from webapp.learning import rule
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.learner import AT_ZERO
from webapp.learning.numbers import Weights
from webapp.learning.patterns import Patterns
from webapp.learning.settings import Scheme
from webapp.learning.table import Table


def outputs(experiment: Experiment, weights: Weights, patterns: Patterns, desired: Array | int = 1) -> Array:
    """rows × neurons: true where a neuron is high, or wins. With no teacher, n = 0 under `mistake` is low."""
    nets = patterns.comparable_nets(weights)
    if experiment.scheme.competes:
        return np.eye(len(weights), dtype=bool)[nets.argmax(axis=1)]  # type: ignore[no-any-return]
    return rule.fires(nets, desired, AT_ZERO[experiment.settings.at_zero])  # type: ignore[no-any-return]


def mistakes(experiment: Experiment, weights: Weights, table: Table | None = None) -> NDArray[np.bool_]:
    """The rows (of the training table, by default) on which these weights would make an update."""
    desired = experiment.desired if table is None else experiment.desired_for(table)
    patterns = (experiment.table if table is None else table).patterns
    if experiment.scheme is Scheme.RIVALS:
        nets = patterns.comparable_nets(weights)
        return np.asarray((nets >= nets[desired == 1][:, None]).sum(axis=1) > 1)
    return np.asarray((outputs(experiment, weights, patterns, desired) != desired).any(axis=1))
