"""The progress of a job that ends in a link."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.store.jobs import State
from webapp.web.context import is_htmx, lab
from webapp.web.opening import link_url
from webapp.web.responses import go_to

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs")


@blueprint.get("/<job_id>")
def show(job_id: str) -> ResponseReturnValue:
    job = lab().jobs.status(job_id)
    if job.state is State.DONE:
        return go_to(link_url(str(job.result)))
    return render_template("jobs/_job.html" if is_htmx() else "jobs/job.html", job=job)


@blueprint.post("/<job_id>/cancel")
def cancel(job_id: str) -> ResponseReturnValue:
    lab().jobs.status(job_id)
    lab().jobs.cancel(job_id)
    return show(job_id) if is_htmx() else go_to(url_for(".show", job_id=job_id))
