"""What can be proved about a table, and what follows from it for a run."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import combinations
from operator import sub

import numpy as np

from webapp.learning import separability
from webapp.learning.decimals import Array
from webapp.learning.margin import Margin
from webapp.learning.numbers import places
from webapp.learning.patterns import Patterns
from webapp.learning.proofs import Inseparable, Proof, Separable, Split
from webapp.learning.run import Outcome, Run
from webapp.learning.settings import Bias, Scheme
from webapp.learning.table import Table

QUICK_CLASSES = 6
SLOW_INPUTS = 200  # past which the linear program can take longer than it is allowed


@dataclass(frozen=True)
class Answer:
    """About one class (or output column) against the rest, or about two classes alone."""

    classes: tuple[int, ...]
    separable: bool | None
    conflict: tuple[int, ...] = ()  # the rows of the witness


@dataclass(frozen=True)
class Verdict:
    """Two classes get one answer and its whole proof. More classes get an answer each."""

    against_rest: tuple[Answer, ...]
    pairs: tuple[Answer, ...] = ()  # those not proved separable
    margin: Margin | None = None
    widest: bool = False
    witness: dict[int, Fraction] | None = None

    @property
    def all_separable(self) -> bool:
        return all(answer.separable for answer in self.against_rest)

    @property
    def conflicts(self) -> list[Answer]:
        return [pair for pair in self.pairs if pair.separable is False]


def has_two_classes(table: Table) -> bool:
    return len(table.classes) == 2 and not table.has_several_outputs


def judge(table: Table, quick: bool = False) -> Verdict | None:
    """When `quick`, it uses no SciPy and gives None for a table that needs more than a request may take."""
    if quick and (max(len(table.classes), len(table.target_names)) > QUICK_CLASSES or not _is_small(table)):
        return None
    deadline = time.monotonic() + (separability.QUICK_SECONDS if quick else separability.SECONDS)
    method = separability.decide_quickly if quick else separability.decide

    def decide(split: Split) -> Proof | None:
        return method(split, deadline) if time.monotonic() < deadline else None

    verdict = _judge_two(table, decide) if has_two_classes(table) else _judge_several(table, decide)
    return None if quick and time.monotonic() >= deadline else verdict


def is_own_proof(run: Run) -> bool:
    """Whether the run's final weights are a quicker way to a separator than a search."""
    table = run.experiment.source
    return run.outcome is Outcome.CONVERGED and has_two_classes(table) and table.inputs.columns > SLOW_INPUTS


def judge_by_weights(run: Run) -> Verdict:
    """From a run that converged on two classes. Rows that it left at n = 0 are cleared by nudging the bias."""
    table, last = run.experiment.table, run.weights[-1]
    bias, *weights = map(sub, last, run.weights[0]) if run.experiment.scheme.competes else last
    nudge = Fraction(1, 10 ** (max(map(places, (bias, *weights))) + table.inputs.places + 1))
    guesses = [Separable((bias + shift, *weights)) for shift in (0, nudge, -nudge)]
    return _judge_two(table, lambda split: next(filter(split.is_proved_by, guesses), None))


def _is_small(table: Table) -> bool:
    # The first test spares a request from building the patterns of a large table.
    return separability.is_small(*table.inputs.limbs.shape) and separability.is_small(*table.patterns.exact.limbs.shape)


def _judge_two(table: Table, decide: Callable[[Split], Proof | None]) -> Verdict:
    proof = decide(split := Split(table.patterns, table.labels == 1))
    answers = (_answer((1,), proof, np.arange(len(table))),)
    if isinstance(proof, Separable):
        return Verdict(answers, margin=Margin.of(split, proof.weights), widest=proof.widest)
    return Verdict(answers, witness=dict(proof.witness) if isinstance(proof, Inseparable) else None)


def _judge_several(table: Table, decide: Callable[[Split], Proof | None]) -> Verdict:
    patterns, every_row = table.patterns, np.arange(len(table))
    highs = (
        table.targets.T == 1 if table.has_several_outputs else np.equal.outer(range(len(table.classes)), table.labels)
    )
    alone = tuple(_answer((index,), decide(Split(patterns, high)), every_row) for index, high in enumerate(highs))
    # What splits a class from all the others splits it from each of them.
    entangled = (
        [] if table.has_several_outputs else [index for index in range(len(highs)) if not alone[index].separable]
    )
    pairs = []
    for first, second in combinations(entangled, 2):
        rows = np.flatnonzero(highs[first] | highs[second])
        part = Patterns(patterns.exact.take(rows), patterns.floats[rows], patterns.sizes[rows])
        pairs.append(_answer((first, second), decide(Split(part, highs[second][rows])), rows))
    return Verdict(alone, tuple(pair for pair in pairs if not pair.separable))


def _answer(classes: tuple[int, ...], proof: Proof | None, rows: Array) -> Answer:
    if isinstance(proof, Inseparable):
        return Answer(classes, False, tuple(rows[sorted(proof.witness)].tolist()))
    return Answer(classes, True if isinstance(proof, Separable) else None)


class Outlook(StrEnum):
    """What more training would come to. Each holds only under the conditions that `outlook` checks."""

    LEARNED = "learned"
    WILL_CONVERGE = "will_converge"
    NEVER = "never"  # no weights fit
    FIXED_BIAS = "fixed_bias"  # the convergence theorem does not apply
    RIVALS = "rivals"  # this scheme can run for ever although weights exist
    WINNER_MAY = "winner_may"  # no pair conflicts, which is necessary but not enough
    UNKNOWN = "unknown"


def outlook(run: Run, verdict: Verdict) -> Outlook:
    experiment = run.experiment
    is_contest = experiment.scheme.competes and not has_two_classes(experiment.table)
    if run.outcome is Outcome.CONVERGED:
        return Outlook.LEARNED
    if verdict.conflicts or (not is_contest and any(answer.separable is False for answer in verdict.against_rest)):
        return Outlook.NEVER
    if experiment.settings.bias is Bias.FIXED:
        return Outlook.FIXED_BIAS
    if is_contest and experiment.scheme is Scheme.RIVALS:
        return Outlook.RIVALS
    if run.outcome is Outcome.CYCLE:  # if any weights fitted, the theorem would have ended the run
        return Outlook.NEVER
    if verdict.all_separable:
        return Outlook.WILL_CONVERGE
    return Outlook.WINNER_MAY if is_contest and not verdict.pairs else Outlook.UNKNOWN
