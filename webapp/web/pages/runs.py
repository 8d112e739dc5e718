from flask import Blueprint, render_template

from webapp.web.context import lab

blueprint = Blueprint("runs", __name__)


@blueprint.get("/")
def home() -> str:
    return show("example")


@blueprint.get("/r/<run_id>")
def show(run_id: str) -> str:
    return render_template("base.html", run=lab().links.open_run(run_id), run_id=run_id)
