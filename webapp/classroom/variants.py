"""What a question asks of one student: an exercise, the instructor's own run, or words."""

import re
import secrets
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import ClassVar

import orjson

from webapp.classroom import limits
from webapp.classroom.forms import Form, clean
from webapp.exercises import registry
from webapp.exercises.kinds.trace import Trace, why_not_by_hand
from webapp.exercises.variant import Variant
from webapp.learning.messages import Message
from webapp.learning.run import Run
from webapp.learning.settings import Bias
from webapp.learning.training import train_quickly
from webapp.store.assignments import Question
from webapp.store.base import Json

OWN_RUN = "run"
VARIED_RUN = "varied_run"  # the same table and rule, from each student's own starting weights
_DRAWS = 40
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
    if question.kind == VARIED_RUN:
        return _restarted(Trace.parse(question.variant["given"]), seed)
    return Words() if question.kind == Words.kind else registry.KINDS[question.kind].generate(seed)


def _restarted(model: Trace, seed: int) -> Trace:
    """From other starting weights, with as much work as the model: the closest of a few draws."""

    def distance(run: Run) -> tuple[bool, int, int]:
        return (
            run.outcome is not model.run.outcome,
            abs(run.epochs - model.run.epochs),
            abs(run.updates - model.run.updates),
        )

    random, start, best = Random(seed), model.experiment.start[0], model.run
    unit = model.settings.rate / 10  # small beside an update, so that the run keeps its character
    for _ in range(_DRAWS):
        weights = [weight + unit * random.randint(-9, 9) for weight in start]
        if model.settings.bias is Bias.FIXED:
            weights[0] = start[0]
        run = train_quickly(model.experiment.changed(weights=weights))
        if run and not why_not_by_hand(run) and (best is model.run or distance(run) < distance(best)):
            best = run
            if distance(best) <= (False, 0, 1):
                break
    return Trace.from_run(best)


def restore(stored: Json) -> Variant | Words:
    return Words() if stored["kind"] == Words.kind else _restored(orjson.dumps(stored))


@lru_cache(maxsize=128)
def _restored(stored: bytes) -> Variant:
    """A variant keeps its run, which a submission and each attempt on the next page would otherwise train again."""
    return registry.from_json(orjson.loads(stored))
