"""`sweep.train_span`, compiled by Numba. Importing Numba is slow and large, so only long runs import this."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba import njit
from numba.extending import overload, register_jitable

from webapp.learning import rule, sweep
from webapp.learning.patterns import LANES

# The error bound allows sums in any order and fused multiply-adds, but no other fast-math licence.
# Nothing here allocates, so Numba's reference counting, which would cost more than the arithmetic, is off.
OPTIONS = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy", "_nrt": False}
INLINED = OPTIONS | {"forceinline": True}

for function in (
    rule.fires,
    rule.largest,
    rule.find_errors,
    sweep.closest_call,
    sweep.present,
    sweep.fingerprint,
    sweep.keep,
    sweep.close_epoch,
    sweep.train_span,
):
    register_jitable(**INLINED)(function)


def _net_inputs(nets: Any, weights: Any, patterns: Any, row: Any) -> None:
    """NumPy's product, spelt out: a call to BLAS costs more than a short row does."""
    for neuron in range(len(nets)):
        net = 0.0
        for group in range(patterns.shape[1] // LANES):
            for lane in range(LANES):
                column = np.uint64(group * LANES + lane)
                net += weights[neuron, column] * patterns[row, column]
        nets[neuron] = net


def _adapt(weights: Any, neuron: Any, amount: Any, patterns: Any, row: Any) -> None:
    for column in range(patterns.shape[1]):
        weights[neuron, column] += amount * patterns[row, column]


overload(rule.net_inputs, jit_options=INLINED, strict=False)(lambda *_: _net_inputs)
overload(rule.adapt, jit_options=INLINED, strict=False)(lambda *_: _adapt)


def source_digest(*modules: Any) -> int:
    """Numba's disk cache notices changes to one file only. A function that closes over this notices them all."""
    return int(hashlib.sha256("".join(map(inspect.getsource, modules)).encode()).hexdigest()[:12], 16)


@cache
def train_span(contest: int, one_neuron: bool) -> Callable[..., tuple[int, bool]]:
    """The loop specialised for one contest, and for one neuron, so that the compiler drops what is unused."""
    digest = source_digest(rule, sweep, sys.modules[__name__])

    def specialised(
        _: int, lesson: Any, neurons: Any, log: Any, orders: Any, step: int, stop: int, settled: bool
    ) -> Any:
        if digest < 0 or (one_neuron and len(neurons.nets) != 1):
            return step, False
        return sweep.train_span(contest, lesson, neurons, log, orders, step, stop, settled)

    return njit(cache=True, **OPTIONS)(specialised)  # type: ignore[no-any-return]
