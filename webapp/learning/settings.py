"""The settings of a run: one validated model for the form, the API and the command line."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    PlainValidator,
    Tag,
    ValidationError,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from webapp.learning import limits
from webapp.learning.messages import Message, Param, Problem, Refusal
from webapp.learning.numbers import Vector, plain, read_number


class Coding(StrEnum):
    BINARY = "binary"
    BIPOLAR = "bipolar"


class AtZero(StrEnum):
    HIGH = "high"
    LOW = "low"
    MISTAKE = "mistake"


class Update(StrEnum):
    ERROR = "error"
    SIGN = "sign"


class Bias(StrEnum):
    LEARNED = "learned"
    FIXED = "fixed"


class Notation(StrEnum):
    BIAS = "bias"
    THRESHOLD = "threshold"

    @property
    def symbol(self) -> str:
        """Of the first weight."""
        return "θ" if self is Notation.THRESHOLD else "b"

    def shown(self, row: Vector) -> Vector:
        """A row of W, or a pattern, in this notation: with a threshold, W = [θ w…] and p = [−1 p…]."""
        return (-row[0], *row[1:]) if self is Notation.THRESHOLD else row


class Scheme(StrEnum):
    SINGLE = "single"
    WINNER = "winner"
    RIVALS = "rivals"
    INDEPENDENT = "independent"

    @classmethod
    def usual_for(cls, classes: int) -> "Scheme":
        return cls.WINNER if classes > 2 else cls.SINGLE

    @property
    def competes(self) -> bool:
        """Whether the neurons are compared with each other, rather than each with zero."""
        return self in (Scheme.WINNER, Scheme.RIVALS)


class Order(StrEnum):
    GIVEN = "given"
    SHUFFLED = "shuffled"


def _conventions(*values: str) -> dict[str, str]:
    return dict(zip(("coding", "at_zero", "update", "bias", "notation"), values, strict=True))


PRESETS = {
    "course": _conventions("binary", "high", "error", "learned", "bias"),
    "haykin": _conventions("bipolar", "low", "error", "learned", "bias"),
    "cs188": _conventions("bipolar", "high", "sign", "learned", "bias"),
    "sklearn": _conventions("bipolar", "mistake", "sign", "learned", "bias"),
    "threshold": _conventions("binary", "low", "error", "fixed", "threshold"),
}


def invalid(code: str, **params: Param) -> PydanticCustomError:
    """What a validator raises to have `Model.parse` report one of our own messages."""
    return PydanticCustomError("message", "", {"message": Message(code, params)})


def _exact(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if type(value) not in (str, int):
        raise invalid("number_expected")
    try:
        return read_number(str(value))
    except Refusal as refusal:
        raise invalid(refusal.message.code, **refusal.message.params) from None


def _positive(value: Fraction) -> Fraction:
    if value <= 0:
        raise invalid("must_be_positive")
    return value


def _share(value: Fraction) -> Fraction:
    if not 0 <= value < 1:
        raise invalid("must_be_a_share")
    return value


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise invalid("whole_number_expected")
    return value


def _as_rows(value: object) -> object:
    """One neuron's weights may come without the outer list."""
    flat = isinstance(value, list | tuple) and value and not isinstance(value[0], list | tuple)
    return [value] if flat else value


Exact = Annotated[Fraction, PlainValidator(_exact), PlainSerializer(plain, when_used="json")]
Positive = Annotated[Exact, AfterValidator(_positive)]
Count = Annotated[int, BeforeValidator(_not_boolean)]
Seed = Annotated[Count, Field(ge=0, le=limits.SEED)]
_TAGS = ("<named>", "<rows>")
Start = Annotated[
    Annotated[Literal["zeros", "random"], Tag(_TAGS[0])]
    | Annotated[tuple[tuple[Exact, ...], ...], BeforeValidator(_as_rows), Tag(_TAGS[1])],
    Discriminator(lambda value: _TAGS[isinstance(value, list | tuple)]),
]


class Model(BaseModel):
    """A frozen model that refuses unknown fields, and reports its errors as messages."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise Refusal(*map(_problem, error.errors())) from None


def _problem(error: ErrorDetails) -> Problem:
    context = error.get("ctx", {})
    match error["type"]:
        case "message":
            message = context["message"]
        case "extra_forbidden":
            message = Message.of("unknown_setting")
        case "missing":
            message = Message.of("value_missing")
        case "enum" | "literal_error":
            message = Message.of("not_a_choice", choices=context["expected"].replace(" or ", ", "))
        case "greater_than_equal":
            message = Message.of("too_small", limit=context["ge"])
        case "less_than_equal":
            message = Message.of("too_large", limit=context["le"])
        case "int_type" | "int_parsing" | "int_from_float" | "int_parsing_size":
            message = Message.of("whole_number_expected")
        case _:
            message = Message.of("wrong_kind_of_value")
    return Problem(message, tuple(part for part in error["loc"] if part not in _TAGS))


class Settings(Model):
    rate: Positive = Field(Fraction(1), description="The learning rate α.")
    weights: Start = Field("zeros", description="Starting weights: zeros, random, or b w1 w2 for each neuron.")
    random_range: tuple[Exact, Exact] = Field(
        (Fraction(-1), Fraction(1)), description="The lowest and highest random starting weight."
    )
    coding: Coding | None = Field(None, description="Outputs 0/1 or -1/+1. By default it follows the target.")
    at_zero: AtZero = Field(AtZero.HIGH, description="The output at n = 0.")
    update: Update = Field(Update.ERROR, description="On a mistake add α(d - a)p, or ±αp.")
    bias: Bias = Field(Bias.LEARNED, description="Whether b adapts.")
    notation: Notation = Field(Notation.BIAS, description="Whether pages show b or θ = -b.")
    scheme: Scheme | None = Field(None, description="By default single for two classes, else winner.")
    order: Order = Field(Order.GIVEN, description="The order of the rows in each epoch.")
    seed: Seed = Field(0, description="Seeds random weights, shuffles and held-out rows.")
    max_epochs: Annotated[Count, Field(ge=1, le=limits.EPOCHS)] = Field(1000, description="The most epochs to run.")
    holdout: Annotated[Exact, AfterValidator(_share)] = Field(
        Fraction(0), description="The share of rows kept out of training, for testing."
    )
