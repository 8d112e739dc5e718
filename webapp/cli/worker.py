"""What each of `serve`'s worker processes does beside answering requests."""

import gc
import logging
import threading
import time
from multiprocessing.util import Finalize

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from webapp import create_app
from webapp.lab.lab import Lab
from webapp.lab.processes import end_with_parent, keep_returning_memory
from webapp.store.database import reason_of

_SWEEP_SECONDS = 600


def start() -> Flask:
    end_with_parent()
    keep_returning_memory()
    app = create_app()
    lab: Lab = app.extensions["lab"]
    # A worker runs no atexit handler, and would wait for its pool's children for ever.
    Finalize(None, lab.close, exitpriority=100)
    threading.Thread(target=_keep_sweeping, args=[lab], daemon=True).start()
    gc.collect()
    gc.freeze()  # or each full collection would stall every thread to walk through all the modules
    return app


def _keep_sweeping(lab: Lab) -> None:
    while True:
        try:
            lab.sweep()
        except SQLAlchemyError as error:
            logging.getLogger(__name__).error("The database failed: %s", reason_of(error))
        time.sleep(_SWEEP_SECONDS)
