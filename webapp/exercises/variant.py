"""What every kind of exercise can do."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from webapp.exercises import limits
from webapp.exercises.answers import Answer
from webapp.exercises.grade import Grade
from webapp.learning.messages import Message
from webapp.learning.settings import Model

VERSION = 1


class Variant(Model):
    """One question. Its fields are all that defines it, so a stored variant outlives the generator that drew it."""

    kind: ClassVar[str]

    @classmethod
    @abstractmethod
    def generate(cls, seed: int) -> Self:
        """The same seed gives the same variant."""

    @abstractmethod
    def fields(self) -> tuple[str, ...]:
        """The names of every form field of the question."""

    @abstractmethod
    def grade(self, answer: Answer) -> Grade:
        """Never raises, whatever was typed."""

    @abstractmethod
    def right_answer(self) -> dict[str, str]: ...

    @abstractmethod
    def wrong_answer(self) -> dict[str, str]:
        """Readable, and short of full marks."""

    @abstractmethod
    def hint(self) -> tuple[Message, ...]: ...

    @abstractmethod
    def solution(self) -> tuple[Message, ...]:
        """The working that leads to `right_answer`."""

    @classmethod
    def title(cls) -> Message:
        return Message.of(f"exercise_{cls.kind}")

    @classmethod
    def summary(cls) -> Message:
        return Message.of(f"exercise_{cls.kind}_summary")

    def answer_from(self, form: Mapping[str, str], prefix: str = "") -> dict[str, str]:
        """This question's part of a submitted form: its own fields alone, without blanks, and of bounded size."""
        typed = {field: form.get(prefix + field, "")[: limits.CELL_CHARACTERS] for field in self.fields()}
        return {field: text for field, text in typed.items() if text.strip()}

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, "kind": self.kind, "given": self.model_dump(mode="json")}
