"""What the lower layers say: a code with parameters, which `webapp.text` turns into a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

Param = str | int | list[str] | list[int]


@dataclass(frozen=True)
class Message:
    code: str
    params: Mapping[str, Param] = field(default_factory=dict)

    @classmethod
    def of(cls, code: str, /, **params: Param) -> Self:
        return cls(code, params)


@dataclass(frozen=True)
class Problem:
    """A message about one place in the input, such as ("rate",) or ("weights", 0, 2)."""

    message: Message
    where: tuple[str | int, ...] = ()


class Refusal(Exception):
    """Input that cannot be used, with everything that is wrong with it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def of(cls, code: str, /, *where: str | int, **params: Param) -> Self:
        return cls(Problem(Message(code, params), where))

    @property
    def message(self) -> Message:
        return self.problems[0].message
