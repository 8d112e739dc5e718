"""Exercises that need no account and leave nothing stored: the address holds the variant's seed."""

import secrets
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Self

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.exercises import plane, sheet
from webapp.exercises.answers import Answer
from webapp.exercises.grade import Grade
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.registry import KINDS
from webapp.exercises.variant import Variant
from webapp.figures.exercise_grid import Paper
from webapp.web.context import is_htmx, lab

blueprint = Blueprint("practice", __name__, url_prefix="/practice")

SEEDS = 1_000_000


class Help(IntEnum):
    NONE = 0
    HINT = 1
    SOLUTION = 2


@dataclass(frozen=True)
class Attempt:
    """What the form holds, and what its button asked for."""

    variant: Variant
    answer: Answer
    action: str
    grade: Grade | None
    help: Help

    @classmethod
    def from_form(cls, variant: Variant) -> Self:
        answer, action = variant.answer_from(request.form), request.form.get("action", "")
        grade = variant.grade(answer) if action == "check" or (action == "help" and "checked" in request.form) else None
        level = request.form.get("help", 0, int) + (action == "help")
        return cls(variant, answer, action, grade, Help(min(max(level, Help.NONE), Help.SOLUTION)))


@blueprint.app_template_global()
def exercise_paper(variant: plane.OnGrid) -> Paper:
    return Paper.around(variant.points, plane.REACH)


blueprint.add_app_template_global(sheet.reached, "lines_reached")


@lru_cache(maxsize=512)
def _variant(kind: str, seed: int) -> Variant:
    if kind not in KINDS or seed >= SEEDS:
        abort(404)
    return KINDS[kind].generate(seed)


@blueprint.get("/")
def index() -> str:
    return render_template("practice/index.html", kinds=KINDS.values())


@blueprint.get("/<kind>")
def exercise(kind: str) -> ResponseReturnValue:
    if kind not in KINDS:
        abort(404)
    return redirect(url_for(".variant", kind=kind, seed=secrets.randbelow(SEEDS), lang=request.args.get("lang")))


@blueprint.route("/<kind>/<int:seed>", methods=["GET", "POST"])
def variant(kind: str, seed: int) -> str:
    template = "practice/_attempt.html" if is_htmx() else "practice/exercise.html"
    return render_template(template, attempt=Attempt.from_form(_variant(kind, seed)), seed=seed)


@blueprint.post("/trace/<int:seed>/run")
def replay(seed: int) -> ResponseReturnValue:
    trace = _variant(Trace.kind, seed)
    assert isinstance(trace, Trace)
    run_id = lab().links.save_run(trace.run)
    return redirect(url_for("runs.show", run_id=run_id, step=request.args.get("step", type=int)), 303)
