"""The JSON API for multilayer networks."""

from flask import Blueprint, Response, url_for

from webapp.lab import runs
from webapp.lab.networks import creating, opening
from webapp.web.context import lab
from webapp.web.languages import language
from webapp.web.responses import json_response
from webapp.web.sent import sent_table

blueprint = Blueprint("networks_api", __name__, url_prefix="/api/networks")


@blueprint.post("")
def create() -> Response:
    with sent_table() as (content, values):
        created = creating.from_file(lab().links, content, creating.NetworkRequest.parse(values))
        response = show(runs.finished(lab(), created))
    response.status_code = 201
    return response


@blueprint.get("/<network_id>")
def show(network_id: str) -> Response:
    summary = opening.summary(opening.open_network(lab().links, network_id), language())
    return json_response({"id": network_id, "url": url_for("networks.show", network_id=network_id)} | summary)
