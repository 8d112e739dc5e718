"""What a question asks of one student: an exercise, the instructor's own run, or words."""

import re
import secrets
from dataclasses import dataclass
from typing import ClassVar

from webapp.classroom import limits
from webapp.classroom.forms import Form, clean
from webapp.exercises import registry
from webapp.exercises.variant import Variant
from webapp.learning.messages import Message
from webapp.store.assignments import Question
from webapp.store.base import Json

OWN_RUN = "run"
_CITED_RUN = re.compile("run-([0-9a-z-]{1,40})")


@dataclass(frozen=True)
class Words:
    """An open question. Its answer is a text, and a field `run-ID` with the title of each run that it cites."""

    kind: ClassVar[str] = "open"

    def answer_from(self, form: Form) -> dict[str, str]:
        cited = {
            name: clean(title)[: limits.LINE_CHARACTERS] for name, title in form.items() if _CITED_RUN.fullmatch(name)
        }
        answer = {"text": clean(form.get("text", ""))[: limits.TEXT_CHARACTERS]} | cited
        return {name: value for name, value in answer.items() if value}

    def cited(self, answer: Form) -> dict[str, str]:
        """Titles by run ID."""
        return {found[1]: title for name, title in answer.items() if (found := _CITED_RUN.fullmatch(name))}

    def grade(self, answer: Form) -> None:
        """An instructor does."""

    def to_json(self) -> Json:
        return {"version": 1, "kind": self.kind}


def title_of(kind: str) -> Message:
    return registry.KINDS[kind].title() if kind in registry.KINDS else Message.of(f"question_{kind}")


def new_seed() -> int:
    return secrets.randbits(62)


def deal(question: Question, seed: int) -> Variant | Words:
    if question.kind == OWN_RUN:
        return restore(question.variant)
    return Words() if question.kind == Words.kind else registry.KINDS[question.kind].generate(seed)


def restore(stored: Json) -> Variant | Words:
    return Words() if stored["kind"] == Words.kind else registry.from_json(stored)
