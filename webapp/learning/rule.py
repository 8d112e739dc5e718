"""The perceptron's learning rule, as the lecture gives it.

For each pattern p:   n = W·p,   a = f(n),   e = d − a,   W ← W + α·e·p.

Here d and a are 1 for high and 0 for low, whatever the coding; a bipolar error of ±2 is folded into the rate.
The same functions run on unbounded integers for the screen and, compiled, on floats for long runs.
"""

from typing import Any

from webapp.learning.decimals import Array

STEP_NEURONS, WINNER, RIVALS = range(3)
ZERO_IS_HIGH, ZERO_IS_LOW, ZERO_IS_WRONG = range(3)


def net_inputs(nets: Array, weights: Array, patterns: Array, row: int) -> None:
    """n = W·p, for every neuron."""
    nets[:] = weights.dot(patterns[row])


def fires(net: Any, desired: Any, at_zero: int) -> Any:
    """The step function a = f(n). Textbooks differ only at n = 0."""
    if at_zero == ZERO_IS_HIGH:
        return net >= 0
    if at_zero == ZERO_IS_LOW:
        return net > 0
    return (net > 0) | ((net == 0) & (desired == 0))


def largest(values: Array) -> int:
    """The MAXNET. A tie goes to the earliest."""
    best = 0
    for index in range(1, len(values)):
        if values[index] > values[best]:
            best = index
    return best


def find_errors(errors: Array, nets: Array, desired: Array, contest: int, at_zero: int) -> bool:
    """e = d − a, for every neuron. Says whether the step is a mistake."""
    if contest == WINNER:
        winner = largest(nets)
        for neuron in range(len(nets)):
            errors[neuron] = desired[neuron] - (neuron == winner)
        return bool(desired[winner] == 0)

    mistake = False
    if contest == RIVALS:
        teacher = largest(desired)
        for neuron in range(len(nets)):
            is_rival = neuron != teacher and nets[neuron] >= nets[teacher]
            errors[neuron] = -1 if is_rival else 0
            mistake |= is_rival
        errors[teacher] = 1 if mistake else 0
        return mistake

    for neuron in range(len(nets)):
        error = desired[neuron] - (1 if fires(nets[neuron], desired[neuron], at_zero) else 0)
        errors[neuron] = error
        mistake |= error != 0
    return mistake


def adapt(weights: Array, neuron: int, amount: Any, patterns: Array, row: int) -> None:
    """W ← W + amount·p, where the amount is α·e."""
    weights[neuron] += amount * patterns[row]
