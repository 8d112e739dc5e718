"""The Train form as it was typed, the edits that its buttons make, and its way to a table and settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from webapp.lab.grid import MINUS_ONE, Grid, Row
from webapp.lab.links import Links
from webapp.learning.experiment import Experiment, starting_weights
from webapp.learning.gates import Gate
from webapp.learning.messages import Problem, Refusal
from webapp.learning.numbers import Weights
from webapp.learning.settings import PRESETS, Notation, Scheme, Settings
from webapp.learning.table import Table
from webapp.text.numbers import split_weights, whole

MOST_WEIGHT_FIELDS = 42  # more weights than this share one text box
PLAIN_FIELDS = tuple(name for name in Settings.model_fields if name not in ("weights", "random_range"))
FIELDS = (*PLAIN_FIELDS, "random_range-0", "random_range-1")


@dataclass(frozen=True)
class Draft:
    source_id: str  # the run that the form was filled from
    grid: Grid | None  # None keeps that run's table, which is too large to type
    weights: tuple[Row, ...] | str
    written_in: Notation  # whether each row of `weights` starts with b or with θ
    fields: Mapping[str, str]

    @classmethod
    def of(cls, run_id: str, experiment: Experiment) -> Self:
        settings, table = experiment.settings, experiment.source
        fields = {
            name: str(value) for name, value in settings.model_dump(mode="json", include=set(PLAIN_FIELDS)).items()
        }
        fields |= {f"random_range-{end}": whole(value) for end, value in enumerate(settings.random_range)}
        # What merely followed from this table should follow from the next one too.
        unasked = Experiment.create(table, Settings()).settings
        fields |= {name: "" for name in ("coding", "scheme") if getattr(settings, name) == getattr(unasked, name)}
        return cls(run_id, Grid.of(table), (), settings.notation, fields)._with_weights(experiment.start)

    @property
    def preset(self) -> str | None:
        fields = {**self.fields, "coding": self.fields["coding"] or self.natural_coding}
        return next((name for name, preset in PRESETS.items() if preset.items() <= fields.items()), None)

    @property
    def natural_coding(self) -> str:
        return "bipolar" if self.grid and self.grid.choices == [MINUS_ONE, "1"] else "binary"

    def scheme(self, stored: Table) -> str:
        return self.fields["scheme"] or Scheme.usual_for(len(self.grid.choices if self.grid else stored.classes))

    def table(self, links: Links) -> Table:
        """An untouched grid is still the stored table, with its notes."""
        stored = links.open_run(self.source_id).experiment.source
        return stored if self.grid is None or self.grid == Grid.of(stored) else self.grid.table()

    def settings(self, weights: object = None) -> Settings:
        values: dict[str, Any] = {name: self.fields[name] for name in PLAIN_FIELDS}
        values |= {name: values[name] or None for name in ("coding", "scheme")}
        values["random_range"] = (self.fields["random_range-0"], self.fields["random_range-1"])
        values["weights"] = weights or (split_weights(self.weights) if isinstance(self.weights, str) else self.weights)
        settings = Settings.parse(values)
        if isinstance(settings.weights, str):
            return settings
        return settings.model_copy(
            update={"weights": tuple(map(self.written_in.shown, filter(None, settings.weights)))}
        )

    def experiment(self, links: Links) -> Experiment:
        """Raises one Refusal for all the wrong cells and fields together."""
        problems: list[Problem] = []
        table = settings = None
        try:
            table = self.table(links)
        except Refusal as refusal:
            problems += refusal.problems
        try:
            settings = self.settings()
        except Refusal as refusal:
            problems += refusal.problems
        if table is None or settings is None:
            raise Refusal(*problems)
        # Zeros are zeros for any number of classes, so a new class needs no second press of Train.
        if not isinstance(settings.weights, str) and not any(map(any, settings.weights)):
            settings = settings.model_copy(update={"weights": "zeros"})
        return Experiment.create(table, settings)

    def edited(self, action: str, links: Links) -> Self:
        """After the button named `action`, such as "gate-xor" or "up-3"."""
        verb, _, argument = action.partition("-")
        draft = self
        if verb == "gate" and argument in tuple(Gate):
            inputs, bipolar = (self.grid.inputs, self.grid.is_bipolar) if self.grid else (2, False)
            draft = replace(
                self, grid=Grid.of_gate(Gate(argument), inputs, bipolar), fields={**self.fields, "scheme": ""}
            )
        elif verb == "preset" and argument in PRESETS:
            draft = replace(self, fields={**self.fields, **PRESETS[argument]})
        elif self.grid:
            draft = replace(self, grid=_edited_grid(self.grid, verb, argument))
        draft = draft.fitted(links)
        return draft._refilled(verb, links) if verb in ("zeros", "random") else draft

    def fitted(self, links: Links) -> Self:
        """With a weight field for each neuron and input, in the chosen notation. No typed weight changes value."""
        draft = self
        if self.fields["notation"] != self.written_in and self.fields["notation"] in tuple(Notation):
            notation = Notation(self.fields["notation"])
            with suppress(Refusal):
                weights = self.settings().weights
                draft = replace(self, written_in=notation)
                draft = draft if isinstance(weights, str) else draft._with_weights(weights)
        neurons, width = draft._shape(links)
        if isinstance(draft.weights, str):
            return (
                draft if neurons * width > MOST_WEIGHT_FIELDS else replace(draft, weights=(("0",) * width,) * neurons)
            )
        rows = (*draft.weights, *((),) * neurons)[:neurons]
        return draft._with_cells(tuple((*row, *("0",) * width)[:width] for row in rows))

    def _shape(self, links: Links) -> tuple[int, int]:
        try:
            start = Experiment.create(
                self.table(links), Settings.parse({"scheme": self.fields["scheme"] or None})
            ).start
        except Refusal:
            neurons = 1 if isinstance(self.weights, str) else len(self.weights)
            inputs = self.grid.inputs if self.grid else links.open_run(self.source_id).experiment.source.inputs.columns
            return max(1, neurons), inputs + 1
        return len(start), len(start[0])

    def _refilled(self, kind: str, links: Links) -> Self:
        """Random weights come from the seed in the form. Asking again moves on to the next seed."""
        settings, shape = self.settings(kind), self._shape(links)
        draft = self._with_weights(starting_weights(settings, *shape))
        if kind == "random" and draft.weights == self.weights:
            draft = replace(self, fields={**self.fields, "seed": str(settings.seed + 1)})
            draft = draft._with_weights(starting_weights(draft.settings(kind), *shape))
        return draft

    def _with_weights(self, weights: Weights) -> Self:
        return self._with_cells(tuple(tuple(map(whole, self.written_in.shown(row))) for row in weights))

    def _with_cells(self, cells: tuple[Row, ...]) -> Self:
        if sum(map(len, cells)) <= MOST_WEIGHT_FIELDS:
            return replace(self, weights=cells)
        all_zero = all(cell == "0" for row in cells for cell in row)
        return replace(self, weights="" if all_zero else "\n".join(map(" ".join, cells)))


def _edited_grid(grid: Grid, verb: str, argument: str) -> Grid:
    row = int(argument) if argument.isdecimal() and len(argument) < 4 else 0
    edits: dict[str, Callable[[], Grid]] = {
        "add_row": grid.with_row,
        "remove_row": lambda: grid.without_row(row),
        "up": lambda: grid.with_row_moved(row, -1),
        "down": lambda: grid.with_row_moved(row, +1),
        "reverse": lambda: replace(grid, rows=grid.rows[::-1]),
        "add_input": grid.with_input,
        "remove_input": grid.without_input,
        "add_output": grid.with_output,
        "remove_output": grid.without_output,
        "binary": lambda: grid.with_low("0"),
        "bipolar": lambda: grid.with_low(MINUS_ONE),
    }
    return edits[verb]() if verb in edits else grid
