"""Repeats from several seeds: what each answers on a test table, and the tables for download."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from webapp.lab.lab import Lab
from webapp.lab.on_run import on_run
from webapp.lab.predictions import answer_names, is_quick_test
from webapp.learning.decimals import Array
from webapp.learning.experiment import Experiment
from webapp.learning.messages import Refusal
from webapp.learning.numbers import Weights
from webapp.learning.predictions import Predictions
from webapp.learning.run import Run
from webapp.learning.trials import Trial
from webapp.tables.testing import TestTable, read_test_table
from webapp.tables.writing import Cell
from webapp.text.language import translations

MOST_TEST_ROWS = 10_000
MOST_TEST_CELLS = 500_000


@dataclass(frozen=True)
class Tested:
    test: TestTable
    answers: list[Array]  # for each trial
    right: list[int] | None  # None without labels

    def rows(self, language: str, stop: int | None = None) -> Iterator[tuple[int, Sequence[Fraction], list[str]]]:
        """Each pattern's line in its file, its inputs, and what each trial answers."""
        names = answer_names(self.test.table, language)
        for row, line in enumerate(self.test.lines[:stop].tolist()):
            given = [" ".join(names[code] for code in answers[row].tolist()) for answers in self.answers]
            yield line, self.test.table.inputs.row(row), given

    def desired(self, row: int) -> str:
        return " ".join(self.test.table.classes[code] for code in self.test.table.targets[row].tolist())


def try_on(lab: Lab, run_id: str, trials: Sequence[Trial], content: bytes) -> Tested:
    weights = [trial.weights for trial in trials]
    return on_run(lab, run_id, _try_on, weights, content, quick=is_quick_test(content, sum(map(len, weights))))


def _try_on(run: Run, weights: list[Weights], content: bytes) -> Tested:
    experiment = run.experiment
    test = read_test_table(content, experiment.source)
    most = min(MOST_TEST_ROWS, MOST_TEST_CELLS // (test.table.inputs.columns + len(weights) * len(weights[0])))
    if len(test.table) > most:
        raise Refusal.of("too_many_test_rows", limit=most)
    found = [Predictions.of(experiment, each, test.table) for each in weights]
    return Tested(test, [each.answers for each in found], [each.right for each in found] if test.labelled else None)


def trial_rows(
    experiment: Experiment, seeds: Sequence[int], trials: Sequence[Trial], tested: Tested | None, language: str
) -> Iterator[list[Cell]]:
    _ = translations(language).gettext
    notation, rows = experiment.settings.notation, len(experiment.table)
    symbols = [notation.symbol, *(f"w{index}" for index in range(1, len(experiment.start[0])))]
    if len(experiment.start) > 1:
        symbols = [f"{symbol} [{name}]" for name in experiment.neuron_names for symbol in symbols]
    accuracies = {_("Training accuracy"): [1 - trial.misclassified / rows for trial in trials]}
    if held_out := experiment.held_out:
        wrong = [trial.held_out_misclassified or 0 for trial in trials]
        accuracies[_("Held-out accuracy")] = [1 - count / len(held_out) for count in wrong]
    if tested and tested.right:
        accuracies[_("Test accuracy")] = [right / len(tested.test.table) for right in tested.right]
    outcomes = {"converged": _("Converged"), "cycle": _("Cycle"), "limit": _("Stopped at the limit")}

    def flat(weights: Weights) -> list[Cell]:
        return [value for row in weights for value in notation.shown(row)]

    yield [
        _("Seed"),
        *(_("Starting %(weight)s") % {"weight": symbol} for symbol in symbols),
        *(_("Final %(weight)s") % {"weight": symbol} for symbol in symbols),
        *(_("Outcome"), _("Epochs"), _("Updates"), *accuracies),
    ]
    for seed, trial, *shares in zip(seeds, trials, *accuracies.values(), strict=True):
        counts = outcomes[trial.outcome], trial.epochs, trial.updates
        yield [seed, *flat(trial.start), *flat(trial.weights), *counts, *(round(share, 6) for share in shares)]


def prediction_rows(seeds: Sequence[int], tested: Tested, language: str) -> Iterator[list[Cell]]:
    _, labelled = translations(language).gettext, tested.test.labelled
    answers = [_("Seed %(seed)s") % {"seed": seed} for seed in seeds]
    yield [_("Row"), *tested.test.table.input_names, *[_("Desired")] * labelled, *answers]
    for row, (line, inputs, given) in enumerate(tested.rows(language)):
        yield [line, *inputs, *[tested.desired(row)] * labelled, *given]
