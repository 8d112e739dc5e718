"""The JSON API for runs and their steps."""

from typing import Annotated, Any

from flask import Blueprint, Response, request, url_for
from pydantic import Field

from webapp.lab import runs, summaries
from webapp.lab.request import RunRequest
from webapp.learning.messages import Refusal
from webapp.learning.settings import Model
from webapp.web.context import lab
from webapp.web.languages import language
from webapp.web.responses import json_response
from webapp.web.sent import sent_table

blueprint = Blueprint("runs_api", __name__, url_prefix="/api/runs")

MOST_STEPS = 1000
MOST_NUMBERS = 2_000_000  # in one answer


class _Steps(Model):
    start: Annotated[int, Field(ge=1)] = 1
    count: Annotated[int, Field(ge=1, le=MOST_STEPS)] = 100


@blueprint.post("")
def create() -> Response:
    with sent_table() as (content, values):
        return _described(*runs.from_file(lab(), content, RunRequest.parse(values), language()), status=201)


@blueprint.get("/<run_id>")
def show(run_id: str) -> Response:
    return _described(run_id, summaries.summary(lab().links.open_run(run_id), language()))


def _described(run_id: str, summary: dict[str, Any], status: int = 200) -> Response:
    return json_response({"id": run_id, "url": url_for("runs.show", run_id=run_id)} | summary, status)


@blueprint.get("/<run_id>/steps")
def steps(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    asked = _Steps.parse({name: request.args[name] for name in _Steps.model_fields if name in request.args})
    most = MOST_NUMBERS // sum(map(len, run.experiment.start))
    if min(asked.count, run.steps) > most:
        raise Refusal.of("too_large", "count", limit=most)
    return json_response(list(map(summaries.step_summary, run.trace(asked.start, asked.count))))
