from collections import Counter
from fractions import Fraction

import pytest

from tests.learning.random_runs import by_hand, gate_run, random_runs, run_of
from tests.oracle import changes
from webapp.learning import pocket
from webapp.learning.classify import mistakes
from webapp.learning.gates import Gate
from webapp.learning.pocket import find_pocket
from webapp.learning.table import Table
from webapp.learning.training import train_quickly
from webapp.learning.verdict import Answer, Outlook, judge, judge_by_weights, outlook


def test_the_bound_is_never_exceeded():
    reached = []
    for run in random_runs(300, classes=[2], scheme="single", bias="learned", max_epochs=200):
        if margin := judge(run.experiment.table).margin:
            reached.append(run.updates / max(1, margin.most_updates(run.experiment)))
            assert run.updates <= margin.most_updates(run.experiment)
    assert len(reached) > 100
    assert max(reached) > 0.7  # a needlessly loose bound would pass the check above


def test_the_margin_is_that_of_the_separator():
    for run in random_runs(60, classes=[2]):
        table = run.experiment.table
        if margin := judge(table).margin:
            rows = [(1, *row) for row in table.inputs.rows()]
            nets = [sum(w * p for w, p in zip(margin.separator, row, strict=True)) for row in rows]
            assert margin.least_net == min(map(abs, nets))
            assert margin.radius_squared == max(sum(p * p for p in row) for row in rows)


@pytest.mark.parametrize(
    ("settings", "bound"),
    [
        ({}, 27),
        ({"weights": ["1.5", "0.5", "1.5"]}, 23),
        ({"weights": ["1.5", "0.5", "1.5"], "rate": "0.01"}, 15360),
        ({"weights": ["1.5", "0.5", "1.5"], "rate": "0.5", "coding": "bipolar"}, 23),
        ({"bias": "fixed"}, None),
        ({"scheme": "winner"}, None),
    ],
)
def test_the_bound_for_or_follows_the_start_and_the_step(settings, bound):
    run = gate_run(Gate.OR, **settings)
    margin = judge(run.experiment.table).margin
    assert float(margin.gamma) == pytest.approx(1 / 3)
    assert margin.most_updates(run.experiment) == bound


def in_a_row(labels):
    return Table.from_rows([[x] for x in range(1, len(labels) + 1)], labels, "abcde"[: max(labels) + 1])


def test_the_middle_of_three_classes_cannot_be_split_off_but_no_pair_conflicts():
    verdict = judge(in_a_row([0, 1, 2]))
    assert [answer.separable for answer in verdict.against_rest] == [True, False, True]
    assert verdict.pairs == ()


def test_a_conflicting_pair_names_rows_of_the_whole_table():
    assert judge(in_a_row([2, 0, 1, 0])).pairs == (Answer((0, 1), False, (1, 2, 3)),)


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (lambda: gate_run(Gate.AND, max_epochs=2), Outlook.WILL_CONVERGE),
        (lambda: gate_run(Gate.AND, weights=["-0.2", "0", "0"], bias="fixed"), Outlook.FIXED_BIAS),
        (lambda: gate_run(Gate.XOR, bias="fixed"), Outlook.NEVER),
        (lambda: run_of(in_a_row([0, 1, 2])), Outlook.LEARNED),
        (lambda: run_of(in_a_row([0, 1, 2]), max_epochs=1), Outlook.WINNER_MAY),
        (lambda: run_of(in_a_row([0, 1, 2]), scheme="independent"), Outlook.NEVER),
        (lambda: run_of(in_a_row([0, 1, 2, 3, 4]), scheme="rivals"), Outlook.RIVALS),
    ],
)
def test_a_claim_is_made_only_under_its_conditions(run, expected):
    run = run()
    assert outlook(run, judge(run.experiment.table)) is expected


def test_what_the_outlook_promises_comes_true():
    seen = Counter()
    for run in random_runs(150, max_epochs=2):
        seen[promise := outlook(run, judge(run.experiment.table, quick=True))] += 1
        if promise is Outlook.WILL_CONVERGE:
            assert train_quickly(run.experiment.changed(max_epochs=5000), 10**6).outcome == "converged"
        if promise is Outlook.NEVER:
            assert train_quickly(run.experiment.changed(max_epochs=40)).outcome != "converged"
    assert min(seen[Outlook.WILL_CONVERGE], seen[Outlook.NEVER]) > 15


def test_the_pocket_holds_the_first_best_weights_of_the_whole_run():
    for run in random_runs(80):
        table, settings = run.experiment.table, run.experiment.settings
        cases = [((1, *row), label) for row, label in zip(table.inputs.rows(), table.labels.tolist(), strict=True)]
        met = [run.experiment.start, *(step[3] for step in by_hand(run).steps)]
        wrong = [sum(any(changes(weights, *case, settings)[1]) for case in cases) for weights in met]
        found = find_pocket(run, quick=True)
        assert (found.misclassified, found.step, found.tried) == (min(wrong), wrong.index(min(wrong)), None)
        assert found.weights == tuple(map(tuple, met[found.step]))


def test_a_run_too_long_to_search_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(pocket, "WORK", 10_000)
    run = gate_run(Gate.XOR, order="shuffled", rate=Fraction(1, 10), weights="random")
    found = find_pocket(run)
    assert 2 < found.tried < run.updates
    assert found.weights == run.weights_after(found.step)
    assert found.misclassified == mistakes(run.experiment, found.weights).sum() <= run.misclassified


def test_the_weights_of_a_converged_run_give_a_strict_separator():
    runs = [run for run in random_runs(120, classes=[2], max_epochs=40) if run.outcome == "converged"]
    for run in runs:
        table, separator = run.experiment.table, judge_by_weights(run).margin.separator
        for row, label in zip(table.inputs.rows(), table.labels, strict=True):
            assert sum(w * p for w, p in zip(separator, (1, *row), strict=True)) * (1 if label else -1) > 0
    assert len(runs) > 40
