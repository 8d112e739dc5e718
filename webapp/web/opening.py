"""Lead the browser to a new run or network, through a progress bar if it takes a while."""

from flask import make_response, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.lab.jobs import Status
from webapp.lab.runs import Task
from webapp.store.jobs import State
from webapp.store.links import Kind
from webapp.web.context import is_htmx, lab
from webapp.web.responses import go_to

_PAGES = {Kind.RUN: ("runs.show", "run_id"), Kind.NETWORK: ("networks.show", "network_id")}


def link_url(link_id: str) -> str:
    endpoint, argument = _PAGES[lab().links.kind_of(link_id) or Kind.RUN]
    return url_for(endpoint, **{argument: link_id})  # type: ignore[arg-type]


def open_when_ready(created: str | Task) -> ResponseReturnValue:
    """With htmx the progress appears over the page, which keeps whatever was typed in it."""
    if isinstance(created, str):
        return go_to(link_url(created))
    job_id = lab().jobs.start(created.function, *created.args)
    if not is_htmx():
        return go_to(url_for("jobs.show", job_id=job_id))
    response = make_response(render_template("jobs/_job.html", job=Status(job_id, State.RUNNING, 0, 0, None, None)))
    response.headers.update({"HX-Retarget": "#alert", "HX-Reswap": "innerHTML", "HX-Reselect": ".job"})
    return response
