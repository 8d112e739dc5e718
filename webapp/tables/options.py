"""How to read a table. Whatever is not given is guessed, and a guess that matters leaves a note."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field, PlainValidator

from webapp.learning import limits
from webapp.learning.settings import Model, invalid

ColumnKey = int | str  # a number from 1, or a name


class Separator(StrEnum):
    TAB = "tab"
    SEMICOLON = "semicolon"
    PIPE = "pipe"
    COMMA = "comma"
    SPACE = "space"


class Mark(StrEnum):
    POINT = "point"
    COMMA = "comma"


class Rescale(StrEnum):
    NONE = "none"
    UNIT = "unit"
    SYMMETRIC = "symmetric"
    STANDARD = "standard"


def _key(value: object) -> ColumnKey:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise invalid("name_or_number_expected")
    return value


def _keys(value: object) -> tuple[ColumnKey, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    if not values:
        raise invalid("value_missing")
    if len(values) > limits.INPUTS:
        raise invalid("too_many_inputs", limit=limits.INPUTS)
    return tuple(map(_key, values))


Key = Annotated[ColumnKey, PlainValidator(_key)]
Keys = Annotated[tuple[ColumnKey, ...], PlainValidator(_keys)]
Label = Annotated[str, PlainValidator(lambda value: str(_key(value)))]


class ReadOptions(Model):
    target: Keys | None = Field(
        None, description="The target column, by name or by number from 1. Several mean one neuron for each."
    )
    inputs: Keys | None = Field(None, description="The input columns, by name or by number from 1.")
    positive: Label | None = Field(None, description="Train this class (high) against the rest.")
    one_hot: bool | None = Field(None, description="Whether several target columns are one class, marked by a 1.")
    header: bool | None = Field(None, description="Whether the first row holds the columns' names.")
    sheet: Key | None = Field(None, description="The sheet of a workbook, by name or by number from 1.")
    transpose: bool | None = Field(None, description="Whether each pattern is written as a column.")
    encode: bool = Field(False, description="Turn each input of words into 0/1 inputs.")
    rescale: Rescale = Field(
        Rescale.NONE, description="Rescale inputs to two decimals: unit is 0 to 1, symmetric is -1 to 1."
    )
    separator: Separator | None = Field(None, description="What stands between the columns of a text file.")
    decimal: Mark | None = Field(None, description="The decimal mark. The other mark then groups thousands.")
