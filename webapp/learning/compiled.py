"""`sweep.train_span`, compiled by Numba. Importing Numba is slow and large, so only long runs import this."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import njit
from numba.extending import overload, register_jitable

from webapp.learning import lanes, rule, sweep

# Nothing here allocates, so Numba's reference counting, which would cost more than the arithmetic, is off.
OPTIONS = {"error_model": "numpy", "_nrt": False}
INLINED = OPTIONS | {"forceinline": True}

for function in (
    rule.fires,
    rule.largest,
    rule.find_errors,
    sweep.is_close_call,
    sweep.add_to_tally,
    sweep.present,
    sweep.fingerprint,
    sweep.keep,
    sweep.close_epoch,
    sweep.train_span,
):
    register_jitable(**INLINED)(function)


def _net_inputs(nets: Any, weights: Any, patterns: Any, row: Any) -> None:
    for neuron in range(len(nets)):
        nets[neuron] = lanes.dot(weights, neuron, patterns, row)


def _adapt(weights: Any, neuron: Any, amount: Any, patterns: Any, row: Any) -> None:
    """Nothing checks bounds here: both matrices must be padded, as `Patterns` pads them."""
    lanes.add_scaled(weights, neuron, patterns, row, amount)


def _prefetch(matrix: Any, row: Any) -> None:
    lanes.prefetch(matrix, row)


overload(rule.net_inputs, jit_options=INLINED, strict=False)(lambda *_: _net_inputs)
overload(sweep.prefetch, jit_options=INLINED, strict=False)(lambda *_: _prefetch)
overload(rule.adapt, jit_options=INLINED, strict=False)(lambda *_: _adapt)


def source_digest(*modules: Any) -> int:
    """Numba's disk cache notices changes to one file only. A function that closes over this notices them all."""
    return int(hashlib.sha256("".join(map(inspect.getsource, modules)).encode()).hexdigest()[:12], 16)


@cache
def train_span(contest: int, one_neuron: bool) -> Callable[..., tuple[int, bool]]:
    """The loop specialised for one contest, and for one neuron, so that the compiler drops what is unused."""
    digest = source_digest(lanes, rule, sweep, sys.modules[__name__])

    def specialised(lesson: Any, neurons: Any, log: Any, orders: Any, step: int, stop: int, settled: bool) -> Any:
        if digest < 0 or (one_neuron and len(neurons.nets) != 1):
            return step, False
        return sweep.train_span(contest, lesson, neurons, log, orders, step, stop, settled)

    return njit(cache=True, **OPTIONS)(specialised)  # type: ignore[no-any-return]
