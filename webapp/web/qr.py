"""QR codes, as SVG."""

import io
from typing import Any

import segno

_LOOK: dict[str, Any] = {"scale": 8, "light": "#fff"}


def _encoded(text: str) -> segno.QRCode:
    """`make_qr`, because phones cannot read the Micro QR that `make` may choose."""
    return segno.make_qr(text, error="m")


def qr_svg(text: str) -> bytes:
    picture = io.BytesIO()
    _encoded(text).save(picture, kind="svg", **_LOOK)
    return picture.getvalue()


def qr_code(text: str) -> str:
    """For an image's `src`."""
    return _encoded(text).svg_data_uri(**_LOOK)
