"""What an experiment file may hold. Anyone can edit one, so nothing in it is taken on trust."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, StrictInt, model_validator

from webapp.lab.exports.limits import NAME_CHARACTERS, NOTE_CHARACTERS
from webapp.lab.exports.rows import read_rows
from webapp.learning import limits
from webapp.learning.messages import Message
from webapp.learning.settings import Count, Model, Settings, invalid
from webapp.learning.table import Origin, Scale, Source, Table
from webapp.tables import sizes
from webapp.text.language import LANGUAGES
from webapp.text.messages import say

FORMAT = "perceptron-lab-experiment"
VERSION = 1

_DIGITS = r"[0-9]{1,150}(\.[0-9]{1,150})?"


def _not_zero(digits: str) -> str:
    if not digits.strip("0."):
        raise invalid("must_be_positive")
    return digits


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(names)) < len(names):
        raise invalid("experiment_names_repeat")
    return names


Text = Annotated[str, Field(max_length=NOTE_CHARACTERS, pattern=r"^[^\x00]*$")]
Name = Annotated[Text, Field(max_length=NAME_CHARACTERS)]
Names = Annotated[tuple[Name, ...], Field(max_length=limits.INPUTS), AfterValidator(_distinct)]
Whole = Annotated[StrictInt, Field(ge=-(2**53), le=2**53)]
Listed = Annotated[list[Text] | list[Whole], Field(max_length=100)]


class _Note(Model):
    code: Text
    params: Annotated[dict[Text, Text | Whole | Listed], Field(max_length=10)]

    def can_be_said(self) -> bool:
        """A later release may write notes for which this one has no sentence."""
        try:
            return all(say(Message(self.code, self.params), language) for language in LANGUAGES)
        except (KeyError, AssertionError):
            return False


class _Scale(Model):
    """These may have more digits than a typed number: they are sums and differences of a column's extremes."""

    offset: Annotated[str, Field(pattern=rf"^-?{_DIGITS}$")]
    divisor: Annotated[str, Field(pattern=rf"^{_DIGITS}$"), AfterValidator(_not_zero)]
    places: Annotated[Count, Field(ge=0, le=limits.DIGITS)]


class _Source(Model):
    name: Name
    position: Annotated[Count, Field(ge=0)]
    words: Names = ()
    scale: _Scale | None = None

    @property
    def inputs(self) -> int:
        return len(self.words) if len(self.words) > 2 else 1

    def built(self) -> Source:
        scale = Scale(**dict(self.scale)) if self.scale else None
        return Source(self.name, self.position, self.words, scale)


class _Origin(Model):
    width: Annotated[Count, Field(le=sizes.COLUMNS)]
    inputs: Annotated[tuple[_Source, ...], Field(max_length=limits.INPUTS)]
    targets: Annotated[tuple[_Source, ...], Field(min_length=1, max_length=limits.INPUTS)]
    rest: Names = ()

    def fits(self, table: "FileTable") -> bool:
        positions = [source.position for source in self.inputs + self.targets]
        is_placed = max(positions) < self.width and len(set(positions)) == len(positions)
        has_inputs = sum(source.inputs for source in self.inputs) == len(table.inputs)
        return is_placed and has_inputs and self._has_targets(table)

    def _has_targets(self, table: "FileTable") -> bool:
        if self.rest and len(table.classes) > 2:
            return False
        if len(self.targets) == 1:
            return len(table.targets) == 1
        if any(len(source.words) != 2 for source in self.targets):
            return False
        if len(table.targets) > 1:
            return len(self.targets) == len(table.targets)
        one_hot_classes = (*self.rest, table.classes[-1]) if self.rest else table.classes
        return all(source.name in one_hot_classes for source in self.targets)

    def built(self) -> Origin:
        inputs, targets = (tuple(source.built() for source in each) for each in (self.inputs, self.targets))
        return Origin(self.width, inputs, targets, self.rest)


class FileTable(Model):
    inputs: Names
    targets: Names
    classes: Names
    notes: Annotated[tuple[_Note, ...], Field(max_length=2 * limits.INPUTS)] = ()
    origin: _Origin | None = None
    rows: list[Annotated[str, Field(min_length=1)]]

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        if not (self.inputs and self.rows and 1 <= len(self.targets) <= limits.CLASSES):
            raise invalid("experiment_table_shape", limit=limits.CLASSES)
        if not 2 <= len(self.classes) <= (2 if len(self.targets) > 1 else limits.CLASSES):
            raise invalid("experiment_class_count", limit=limits.CLASSES)
        if self.origin and not self.origin.fits(self):
            raise invalid("experiment_origin_differs")
        return self

    def built(self) -> Table:
        sizes.check_table(len(self.rows), len(self.rows) * len(self.inputs))
        inputs, targets = read_rows(self.rows, len(self.inputs), len(self.targets), len(self.classes))
        notes = tuple(Message(note.code, note.params) for note in self.notes if note.can_be_said())
        origin = self.origin.built() if self.origin else None
        return Table(inputs, targets, self.inputs, self.targets, self.classes, notes, origin)


class ExperimentFile(Model):
    format: str
    version: int
    settings: Settings
    epoch_cap: Annotated[Count, Field(ge=1, le=limits.EPOCHS)] | None = None
    result: dict[str, Any] | None = None
    table: FileTable
