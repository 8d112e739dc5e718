"""The blueprint, behind its guard."""

import unicodedata
from collections.abc import Iterable

from flask import Blueprint, Response

from webapp.store.accounts import Instructor
from webapp.web.access import guard

blueprint = Blueprint("teach", __name__, url_prefix="/teach")
guard(blueprint, Instructor, public=("login", "sign_in", "setup", "invite", "register"))


def download(chunks: Iterable[str] | Iterable[bytes], title: str, ending: str, mimetype: str) -> Response:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = "".join(letter if letter.isalnum() else " " for letter in letters).split()
    disposition = f'attachment; filename="{"-".join([*words, ending])}"'
    return Response(chunks, mimetype=mimetype, headers={"Content-Disposition": disposition})
