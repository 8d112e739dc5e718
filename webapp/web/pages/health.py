"""Whether the server can do its work."""

from flask import Blueprint, Response

from webapp.web.context import lab

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    lab().database.require_file()
    lab().links.kind_of("none")  # a real query: a database that has lost its tables must fail too
    return Response("ok\n", mimetype="text/plain")
