"""Simulated students, written apart from the marking code. Each gives the rows that it would hand in."""

from collections import Counter
from fractions import Fraction
from random import Random
from statistics import mean

from webapp.exercises.marking import Row, mark
from webapp.learning.experiment import Experiment
from webapp.learning.gates import Gate, truth_table
from webapp.learning.settings import Settings
from webapp.learning.training import train_quickly

HABITS = [
    "bias_not_updated",
    "fixed_bias_updated",
    "error_sign_reversed",
    "rate_left_out",
    "bias_left_out_of_net",
    "wrong_side_at_zero",
    "updated_when_right",
    "stale_weights",
    "wrong_coding",
    "stopped_early",
]
SLIPS = [Fraction(size) * sign for size in ("0.1", "0.5", "1", "2") for sign in (1, -1)]


def gate_runs(how_many, steps=None, seed=0):
    """Runs that converge, on gates, under every setting of one neuron."""
    random, runs = Random(seed), []
    while len(runs) < how_many:
        table = truth_table(random.choice([Gate.OR, Gate.AND, Gate.NAND, Gate.NOR]), bipolar=random.random() < 0.4)
        settings = {
            "rate": random.choice(["1", "0.5", "0.1", "0.2", "2"]),
            "weights": [Fraction(random.randint(-10, 10), random.choice([10, 2])) for _ in range(3)],
            "at_zero": random.choice(["high", "high", "low", "mistake"]),
            "update": random.choice(["error", "sign"]),
            "bias": random.choice(["learned", "learned", "fixed"]),
            "order": random.choice(["given", "given", "shuffled"]),
            "max_epochs": 8,
        }
        run = train_quickly(Experiment.create(table, Settings.parse(settings)))
        if run.outcome == "converged" and run.epochs > 2 and steps in (None, run.steps):
            runs.append(run)
    return runs


def work(run, habit=None, slip=None):
    """The table of a student with this habit, or with one slip (step, cell, amount) that is then carried on."""
    experiment, settings = run.experiment, run.experiment.settings
    low = -1 - experiment.low if habit == "wrong_coding" else experiment.low
    weights = earlier = experiment.start[0]
    rows = []
    for epoch in range(1, run.epochs + 2):
        mistakes = 0
        for row in experiment.orders(epoch)[0].tolist():
            p, d = (1, *experiment.table.inputs.row(row)), 1 if experiment.desired[row, 0] else low
            cell, amount = slip[1:] if slip and slip[0] == len(rows) + 1 else (None, 0)
            terms = [w * x for w, x in zip(earlier if habit == "stale_weights" else weights, p, strict=True)]
            n = sum(terms[habit == "bias_left_out_of_net" :]) + (amount if cell == 0 else 0)
            at_zero = {"high": True, "low": False, "mistake": d != 1}[settings.at_zero]
            high = n > 0 if n else at_zero != (habit == "wrong_side_at_zero")
            a = 1 if high != (cell == 1) else low
            e = Fraction(d - a, abs(d - a)) if d != a and settings.update == "sign" else d - a
            e = -e if habit == "error_sign_reversed" else e
            e = e or (1 if d == 1 else -1) if habit == "updated_when_right" else e
            change = [(1 if habit == "rate_left_out" else settings.rate) * e * x for x in p]
            if habit == "bias_not_updated" or (settings.bias == "fixed" and habit != "fixed_bias_updated"):
                change[0] = 0
            if cell and cell > 1:
                change[cell - 2] += amount
            earlier, weights = weights, tuple(w + c for w, c in zip(weights, change, strict=True))
            rows.append(Row(n, Fraction(a), weights))
            mistakes += a != d
        if not mistakes or (habit == "stopped_early" and epoch == run.epochs - 1):
            break
    return rows


def first_difference(rows, right):
    for step, due in enumerate(right, 1):
        if step > len(rows):
            return step, "net"
        for part in ("net", "output", "weights"):
            if getattr(rows[step - 1], part) != getattr(due, part):
                return step, part
    return None


def habit_counts(runs):
    """For each habit: tables that are wrong, first cells found, tables that no other habit gives, habits named."""
    counts = {habit: Counter() for habit in HABITS}
    for run in runs:
        right, tables = work(run), {habit: work(run, habit) for habit in HABITS}
        for habit, rows in tables.items():
            if due := first_difference(rows, right):
                marking, distinct = mark(run, rows), list(tables.values()).count(rows) == 1
                counts[habit].update(
                    wrong=1,
                    found=marking.first_wrong == due,
                    half_marks=marking.score >= 0.5,
                    distinct=distinct,
                    named=distinct and marking.habit == habit,
                )
    return counts


def share_of_slips_that_score_well(runs, each):
    random = Random(0)
    slips = [(run, (random.randint(1, 12), random.randrange(5), random.choice(SLIPS))) for run in runs * each]
    return mean(mark(run, work(run, slip=slip)).score >= 0.85 for run, slip in slips)


def shortcuts(run):
    """Tables that dodge the work."""
    right, epoch, start = work(run), len(run.experiment.table), run.experiment.start[0]
    steps, low = list(run.trace()), run.experiment.low

    def held_at(weights):
        nets = [sum(w * x for w, x in zip(weights, step.pattern, strict=True)) for step in steps]
        ties = [{"high": True, "low": False}.get(run.experiment.settings.at_zero, not s.desired[0]) for s in steps]
        return [Row(n, 1 if (n > 0 if n else tie) else low, weights) for n, tie in zip(nets, ties, strict=True)]

    solved = held_at(run.weights[0])
    return {
        "zeros": [Row(0, 0, (0, 0, 0))] * run.steps,
        "a copied W": held_at(start),
        "one epoch": right[:epoch],
        "padding with the first epoch": right[:epoch] * 10,
        "padding with the last W": right[:epoch] + held_at(right[epoch - 1].weights)[epoch:] * 5,
        "a jump to a solution": [Row(right[0].net, right[0].output, run.weights[0]), *solved[1:]],
    }


def shortcut_averages(runs):
    scores = [{name: mark(run, rows).score for name, rows in shortcuts(run).items()} for run in runs]
    return {name: float(mean(score[name] for score in scores)) for name in scores[0]}
