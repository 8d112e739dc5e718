"""A table as the API receives it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import request

from webapp.lab.jobs import LARGE_BYTES
from webapp.learning.messages import Refusal
from webapp.web.context import json_object, lab


@contextmanager
def sent_table() -> Iterator[tuple[str | bytes, dict[str, Any]]]:
    """The table and the settings beside it: JSON with `table`, or multipart with `file` and `settings`.

    A large one waits on disk for its turn, which starts once it has all arrived and lasts until the block ends.
    """
    with SpooledTemporaryFile(LARGE_BYTES) as body:
        if request.mimetype == "multipart/form-data":
            size = sum(file.stream.seek(0, os.SEEK_END) for file in request.files.values())
        else:
            shutil.copyfileobj(request.stream, body)
            size = body.tell()
        with lab().jobs.turn_for_large_file() if size > LARGE_BYTES else nullcontext():
            yield _read(body)


def _read(body: IO[bytes]) -> tuple[str | bytes, dict[str, Any]]:
    content: object
    if request.mimetype == "multipart/form-data":
        values, content = json_object(_part("settings") or "{}"), _part("file")
    else:
        values = json_object(_whole(body))
        content = values.pop("table", None)
    if not isinstance(content, str | bytes):
        raise Refusal.of("table_missing")
    return content, values


def _part(name: str) -> str | bytes | None:
    return _whole(request.files[name].stream) if name in request.files else request.form.get(name)


def _whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()
