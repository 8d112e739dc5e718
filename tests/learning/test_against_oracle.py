from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.oracle import work_by_hand
from webapp.learning import logbook
from webapp.learning.experiment import Experiment
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train, train_quickly

SHORT = st.integers(-20, 20).map(lambda tenths: Fraction(tenths, 10))
BITS = st.integers(-1, 1).map(Fraction)
LONG = st.builds(
    lambda digits, places: Fraction(digits, 10**places), st.integers(-(10**39), 10**39), st.integers(0, 45)
)
# Short numbers off by a hair: floats cannot see the difference, and ties come within it.
HAIR = st.builds(lambda value, hair: value + Fraction(hair, 10**25), BITS, st.integers(-2, 2))
EXTREME = st.builds(
    lambda digit, power: digit * Fraction(10) ** power, st.integers(-9, 9), st.sampled_from([-100, 0, 100])
)
KINDS = st.sampled_from([SHORT, BITS, LONG, HAIR, EXTREME])


@st.composite
def cases(draw):
    scheme = draw(st.sampled_from(["single", "single", "winner", "rivals", "independent"]))
    classes = 2 if scheme == "single" else draw(st.integers(2, 4))
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 7))

    def matrix(rows, columns):
        return draw(st.lists(st.lists(draw(KINDS), min_size=columns, max_size=columns), min_size=rows, max_size=rows))

    rows = matrix(height, width)
    labels = draw(st.lists(st.integers(0, classes - 1), min_size=height, max_size=height))
    chosen = Settings(
        scheme=scheme,
        rate=abs(draw(draw(KINDS))) or Fraction(1),
        weights=draw(st.sampled_from(["zeros", "random", matrix(1 if scheme == "single" else classes, width + 1)])),
        coding=draw(st.sampled_from(["binary", "bipolar"])),
        at_zero=draw(st.sampled_from(["high", "low", "mistake"])),
        update=draw(st.sampled_from(["error", "sign"])),
        bias=draw(st.sampled_from(["learned", "fixed"])),
        order=draw(st.sampled_from(["given", "shuffled"])),
        seed=draw(st.integers(0, 2**32 - 1)),
        max_epochs=draw(st.integers(1, 40)),
    )
    return rows, labels, Experiment.create(Table.from_rows(rows, labels, "abcd"[:classes]), chosen)


@pytest.mark.parametrize("trainer", [train, partial(train_quickly, steps=10**6)], ids=["compiled", "interpreted"])
@settings(max_examples=300)
@given(case=cases(), data=st.data())
def test_every_step_equals_the_plain_fraction_loop(trainer, case, data):
    rows, labels, experiment = case
    with pytest.MonkeyPatch.context() as patch:
        # A tiny logbook has to thin itself out, as it does in long runs.
        patch.setattr(logbook, "FIRST_GAP", 3)
        patch.setattr(logbook, "MOST_NUMBERS", 1)
        run = trainer(experiment)
    hand = work_by_hand(rows, labels, experiment.settings)

    steps = [(s.row, list(s.nets), s.updated, [list(row) for row in s.after]) for s in run.trace()]
    assert steps == hand.steps
    assert (run.outcome, run.epochs, run.repeats_epoch) == (hand.outcome, hand.epochs, hand.repeats_epoch)
    assert (run.updates, run.misclassified) == (sum(step[2] for step in steps), hand.misclassified)
    assert [list(row) for row in run.weights] == steps[-1][3]
    for epoch, weights in list(run.epoch_ends())[1:]:
        assert [list(row) for row in weights] == steps[epoch * len(rows) - 1][3]

    step = data.draw(st.integers(1, len(steps)))
    assert [list(row) for row in run.weights_after(step)] == steps[step - 1][3]
    assert run.next_update(step) == next((n for n in range(step + 1, len(steps) + 1) if steps[n - 1][2]), None)
