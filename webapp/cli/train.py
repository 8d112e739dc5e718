"""`perceptron-lab train`. Its options are made from the same model that the API uses."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

import click
from pydantic.fields import FieldInfo

from webapp.cli.common import refusals_as_errors
from webapp.lab.request import RunRequest
from webapp.learning import limits
from webapp.learning.numbers import Vector, plain
from webapp.text.language import LANGUAGES, translations
from webapp.text.messages import say
from webapp.text.numbers import split_weights

if TYPE_CHECKING:
    from webapp.learning.run import Run, Step

_LISTS = ("target", "inputs")
_STEPS_THAT_SET_WIDTHS = 1000


def _option(name: str, field: FieldInfo) -> click.Option:
    flag, kinds = f"--{name.replace('_', '-')}", (field.annotation, *get_args(field.annotation))
    if bool in kinds:
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=field.description)
    choices = [member.value for kind in kinds for member in getattr(kind, "__members__", {}).values()]
    metavar = f"[{'|'.join(choices)}]" if choices else "A,B,…" if name in _LISTS else "VALUE"
    return click.Option([flag], metavar=metavar, nargs=2 if name == "random_range" else 1, help=field.description)


@click.command(params=[_option(*item) for item in RunRequest.model_fields.items()])
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON, and no trace.")
@click.option("--steps", type=click.IntRange(0), default=1000, show_default=True, help="The most steps to print.")
@click.option("--lang", type=click.Choice(list(LANGUAGES)), default="en", show_default=True)
def train(file: BinaryIO, as_json: bool, steps: int, lang: str, **options: Any) -> None:
    """Train on a table, and print the trace and W. A FILE of - is standard input."""
    from webapp.lab.summaries import summary
    from webapp.learning import training
    from webapp.learning.experiment import Experiment
    from webapp.tables.reading import read_table

    values = {name: value for name, value in options.items() if value is not None}
    values |= {name: [column.strip() for column in values[name].split(",")] for name in _LISTS if name in values}
    values["weights"] = split_weights(values.get("weights", ""))
    with refusals_as_errors(lang):
        request = RunRequest.parse(values)
        experiment = Experiment.create(read_table(file.read(limits.FILE_BYTES + 1), request, quick=True), request)
    # Loading the compiled loop takes about as long as a hundred thousand steps without it.
    run = training.train_quickly(experiment, steps=50_000) or training.train(experiment)
    for line in [json.dumps(summary(run, lang))] if as_json else _report(run, steps, lang):
        click.echo(line)


def _report(run: "Run", steps: int, language: str) -> Iterator[str]:
    _, experiment = translations(language).gettext, run.experiment
    yield from (say(note, language) for note in experiment.notes)
    if steps:
        header = [_("Step"), _("Epoch"), *experiment.table.input_names, "d", "n", "a", "e", "W"]
        yield from _aligned(chain([header], (_cells(run, step) for step in run.trace(1, steps))))
    if steps < run.steps:
        yield _("… of %(total)s steps. Use --steps to print more.") % {"total": run.steps}
    yield ""
    yield say(run.ending, language)
    several = len(run.weights) > 1
    for name, row in zip(experiment.neuron_names, run.weights, strict=True):
        yield f"W{f'({name})' if several else ''} = [{_spaced(row)}]"


def _cells(run: "Run", step: "Step") -> list[str]:
    experiment = run.experiment
    if experiment.scheme.competes:
        desired, output = (experiment.neuron_names[neuron] for neuron in (step.teacher, step.winner))
    else:
        desired, output = (
            " ".join(str(bit or experiment.low) for bit in bits) for bits in (step.desired, step.outputs)
        )
    errors = " ".join(str(error * (1 - experiment.low)) for error in step.errors)
    weights = f"[{'; '.join(map(_spaced, step.after))}]"
    return [
        str(step.number),
        str(step.epoch),
        *map(plain, step.pattern[1:]),
        desired,
        _spaced(step.nets),
        output,
        errors,
        weights,
    ]


def _spaced(values: Vector) -> str:
    return " ".join(map(plain, values))


def _aligned(rows: Iterable[list[str]]) -> Iterator[str]:
    first = list(islice(rows, _STEPS_THAT_SET_WIDTHS))
    widths = [max(map(len, column)) for column in zip(*first, strict=True)]
    for row in chain(first, rows):
        yield "  ".join([*map(str.rjust, row[:-1], widths), row[-1]])
