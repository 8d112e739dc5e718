"""Experiments on a run. Each page has an address of its own, and stores nothing until one of its runs is opened."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.figures.experiments import lines_figure, sweep_figure
from webapp.lab import experiments, repeats
from webapp.lab.experiments import Repeats, Rival, Sweep
from webapp.lab.findings import Pending
from webapp.learning.comparison import Comparison
from webapp.learning.messages import Refusal
from webapp.learning.numbers import read_number
from webapp.learning.run import Run
from webapp.learning.settings import Model
from webapp.tables.writing import csv_chunks
from webapp.web.context import json_object, lab
from webapp.web.errors import status_of
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.responses import download
from webapp.web.templating import field_errors

blueprint = Blueprint("experiments", __name__, url_prefix="/r/<run_id>")


@blueprint.post("/variant")
def variant(run_id: str) -> ResponseReturnValue:
    changes = json_object(request.form["changes"])
    return open_when_ready(experiments.open_variant(lab(), run_id, changes))


@blueprint.get("/sweep")
def sweep(run_id: str) -> ResponseReturnValue:
    def find(run: Run) -> dict[str, Any]:
        changes = Sweep.parse(_asked(Sweep)).changes(run.experiment)
        trials = experiments.trials(lab(), run_id, changes).poll(lab())
        rates = [read_number(change["rate"]) for change in changes]
        picture = None if isinstance(trials, Pending) else sweep_figure(rates, trials, language())
        return {"changes": changes, "rates": rates, "trials": trials, "picture": picture}

    return _page("sweep", run_id, find)


@blueprint.get("/seeds")
def seeds(run_id: str) -> ResponseReturnValue:
    def find(run: Run) -> dict[str, Any]:
        changes = Repeats.parse(_asked(Repeats)).changes(run.experiment)
        return {"changes": changes, "trials": experiments.trials(lab(), run_id, changes).poll(lab())}

    return _page("seeds", run_id, find)


@blueprint.post("/seeds")
def test_seeds(run_id: str) -> ResponseReturnValue:
    """The repeats on a test table, pasted or uploaded, and their downloads."""
    run = lab().links.open_run(run_id)
    changes = Repeats.parse(_asked(Repeats)).changes(run.experiment)
    trials, numbers = experiments.trials(lab(), run_id, changes).wait(lab()), [change["seed"] for change in changes]
    upload, wanted = request.files.get("file"), request.form.get("download")
    content = upload.read() if upload else request.form.get("test", "").encode()
    found = {"changes": changes, "trials": trials}
    try:
        tested = repeats.try_on(lab(), run_id, trials, content) if content.strip() else None
        if wanted == "runs":
            rows = repeats.trial_rows(run.experiment, numbers, trials, tested, language())
        elif tested is None:
            raise Refusal.of("test_table_missing")
        elif wanted == "predictions":
            rows = repeats.prediction_rows(numbers, tested, language())
        else:
            return _page("seeds", run_id, lambda _: found | {"tested": tested})
    except Refusal as refusal:
        page = render_template("experiments/seeds.html", run=run, run_id=run_id, test_refusal=refusal, **found)
        return page, status_of(refusal)
    return download(csv_chunks(rows), f"seeds-{wanted}.csv")


@blueprint.get("/compare")
def compare(run_id: str) -> ResponseReturnValue:
    def find(run: Run) -> dict[str, Any]:
        rival = Rival.of(lab(), run, {name: value for name, value in request.args.items() if value.strip()})
        found = rival and experiments.comparison(lab(), run_id, rival)
        picture = lines_figure(run.experiment.table, *found.trials) if isinstance(found, Comparison) else None
        return {"rival": rival, "comparison": found, "picture": picture}

    return _page("compare", run_id, find)


@blueprint.get("/float64")
def float64(run_id: str) -> ResponseReturnValue:
    bias_last = request.args.get("sum") == "bias_last"
    return _page("float64", run_id, lambda _: {"floats": experiments.in_floats(lab(), run_id, bias_last)})


def _asked(model: type[Model]) -> dict[str, str]:
    return {name: value for name in model.model_fields if (value := request.args.get(name, "").strip())}


def _page(name: str, run_id: str, find: Callable[[Run], dict[str, Any]]) -> ResponseReturnValue:
    """The page with what was found, or with each error beside its field."""
    run = lab().links.open_run(run_id)
    try:
        found, status = find(run), 200
    except Refusal as refusal:
        errors = {field.partition("-")[0]: sentence for field, sentence in field_errors(refusal).items()}
        found, status = {"errors": errors}, status_of(refusal)
    return render_template(f"experiments/{name}.html", run=run, run_id=run_id, **found), status
