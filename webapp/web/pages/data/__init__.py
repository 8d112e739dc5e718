"""Bring your own data: upload or paste a table, check how it was read, and train. Also the gallery."""

from flask import Blueprint, Response, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.lab import uploads
from webapp.lab.exports import experiment_file
from webapp.lab.jobs import Busy
from webapp.lab.links import NotFound
from webapp.learning import limits
from webapp.learning.messages import Refusal
from webapp.store.links import StorageFull
from webapp.tables.gallery import DataSet, text_of
from webapp.tables.gallery.thumbnails import thumbnail
from webapp.text.messages import explain
from webapp.web import responses
from webapp.web.context import is_htmx, lab
from webapp.web.errors import refuse, status_of
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.pages.data.form import Choices, shown_roles

blueprint = Blueprint("data", __name__, url_prefix="/data")
blueprint.add_app_template_global(lambda: limits.FILE_BYTES, "largest_file")


@blueprint.get("")
def index(refusal: Refusal | None = None) -> str:
    gallery = {data_set: thumbnail(data_set) for data_set in DataSet}
    sentence = refusal and explain(refusal, language())
    return render_template("data/index.html", gallery=gallery, sentence=sentence, hours=uploads.KEPT_HOURS)


@blueprint.post("")
def upload() -> ResponseReturnValue:
    file = request.files.get("file")
    name, content = (file.filename or "", file.read()) if file else ("", request.form.get("text", "").encode())
    try:
        if experiment_file.is_experiment_file(content):
            return open_when_ready(experiment_file.open_file(lab(), content))
        upload_id = uploads.keep(lab(), name or request.form.get("name", ""), content)
    except Refusal as refusal:
        return index(refusal), status_of(refusal)
    return responses.go_to(url_for(".preview", upload_id=upload_id))


@blueprint.route("/<upload_id>", methods=["GET", "POST"])
def preview(upload_id: str) -> ResponseReturnValue:
    choices = Choices.from_form(request.form)
    try:
        upload = uploads.find(lab().database, upload_id)
        shown = uploads.preview(lab(), upload, choices.options())
    except NotFound as refusal:
        return refuse(refusal) if is_htmx() else (index(refusal), 404)
    except Busy as refusal:
        response = refuse(refusal)
        if request.method == "GET":  # a whole class may upload at once, and each page then waits its turn
            response.headers["Refresh"] = "2"
        return response
    template = "data/_preview.html" if is_htmx() else "data/preview.html"
    page = render_template(template, upload=upload, preview=shown, choices=choices, shown_roles=shown_roles(shown))
    return make_response(page, {"Cache-Control": "private"})


@blueprint.post("/<upload_id>/train")
def train(upload_id: str) -> ResponseReturnValue:
    upload = uploads.find(lab().database, upload_id)
    try:
        created = uploads.train(lab(), upload, Choices.from_form(request.form).options())
    except StorageFull:
        raise
    except Refusal:
        return make_response(preview(upload_id), 422)
    return open_when_ready(created)


@blueprint.get("/gallery/<name>.csv")
def download(name: str) -> Response:
    if name not in set(DataSet):
        raise NotFound.of("no_such_data_set")
    return responses.download([text_of(DataSet(name))], f"{name}.csv")
