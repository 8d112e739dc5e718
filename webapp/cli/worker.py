"""What each of `serve`'s worker processes does beside answering requests."""

import gc
import logging
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing
from multiprocessing.util import Finalize
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, url_for
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.wsgi import ClosingIterator, FileWrapper

from webapp import create_app
from webapp.lab.built_in import EXAMPLE_ID
from webapp.lab.lab import Lab
from webapp.lab.processes import end_with_parent, keep_returning_memory, return_large_blocks_at_once
from webapp.store.database import reason_of

_SWEEP_SECONDS = 600
# A thread gives up the GIL at every call into the database. While it holds the write lock, Python's default 5 ms wait
# to get it back from each page that is rendering would keep every other writer waiting too.
_SWITCH_SECONDS = 0.0005
_FILE_PIECE_BYTES = 120_000
_BUSIEST_TEMPLATES = ("runs/", "editor/", "plots/", "portal/", "practice/")


def start() -> WSGIApplication:
    end_with_parent()
    keep_returning_memory()
    return_large_blocks_at_once()
    app = create_app()
    lab: Lab = app.extensions["lab"]
    # A worker runs no atexit handler, and would wait for its pool's children for ever.
    Finalize(None, lab.close, exitpriority=100)
    threading.Thread(target=_keep_sweeping, args=[lab], daemon=True).start()
    _warm_up(app)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.collect()
    gc.freeze()  # or each full collection would stall every thread to walk through all the modules
    return in_one_piece(app)


def in_one_piece(app: Flask) -> WSGIApplication:
    """Granian sends a list at once, and streams anything else, which takes the GIL again for each piece."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        names: list[str] = []

        def note_headers(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            names.extend(name for name, _ in headers)
            return start_response(status, headers, *error)

        environ["wsgi.file_wrapper"] = lambda file, _size=None: FileWrapper(file, _FILE_PIECE_BYTES)
        body = app(environ, note_headers)
        if "Content-Length" not in names:  # a download that is still being written
            return body
        with closing(ClosingIterator(body)) as pieces:
            return list(pieces)

    return answer


def _warm_up(app: Flask) -> None:
    """Compile templates and load catalogues and Plotly's validators now, so that no visitor waits for them."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(_BUSIEST_TEMPLATES)):
        app.jinja_env.get_template(name)
    with app.test_request_context():
        page, figure = (url_for(endpoint, run_id=EXAMPLE_ID, lang="es") for endpoint in ("runs.show", "plots.figure"))
    client = app.test_client()
    client.get(page)
    client.get(page, headers={"HX-Request": "true"})
    client.get(figure)


def _keep_sweeping(lab: Lab) -> None:
    while True:
        try:
            lab.sweep()
        except SQLAlchemyError as error:
            logging.getLogger(__name__).error("The database failed: %s", reason_of(error))
        time.sleep(_SWEEP_SECONDS)
