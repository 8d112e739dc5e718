"""Bytes to tidy text, with one kind of line ending and no invisible characters."""

import math
import re

from charset_normalizer import from_bytes

from webapp.learning.messages import Message, Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
    b"PAR1": "Parquet",
    b"MATLAB 5": "MATLAB",
    b"\x93NUMPY": "NumPy",
    b"{\\rtf": "RTF",
}
_MARKUP = re.compile(r'\s*(?:(?P<HTML><!doctype html|<html|<table)|(?P<XML><\?xml)|(?P<JSON>\[?\s*\{\s*"))', re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\u00ad"
_LINE_ENDS = ("\r\n", "\r", "\x0c", "\x85", "\u2028", "\u2029")
_MISREAD_MARK = "ï»¿"  # a byte order mark, after a round trip through a Windows code page
_INSPECTED = 20_000


def decode(content: bytes | str) -> tuple[str, list[Message]]:
    text, notes = (content, []) if isinstance(content, str) else _decode(content)
    if not text.isascii():
        text = text.encode(errors="replace").decode().removeprefix(_MISREAD_MARK)  # JSON can carry half a surrogate
        for character in _INVISIBLE:
            text = text.replace(character, "")
    for ending in _LINE_ENDS:
        if ending[0] in text:
            text = text.replace(ending, "\n")
    text = text.rstrip("\x00\x1a")
    if "\x00" in text or _CONTROL.search(text, 0, _INSPECTED):
        raise Refusal.of("not_a_table_file")
    if markup := _MARKUP.match(text, 0, 200):
        raise Refusal.of("other_file_format", format=str(markup.lastgroup))
    return text, notes


def _decode(content: bytes) -> tuple[str, list[Message]]:
    for start, name in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise Refusal.of("other_file_format", format=name)
    # A table looks like noise to the library's measure of prose, which would take UTF-8 with a ∧ for Windows text.
    # So it samples one byte and has no threshold, and the first encoding that decodes the whole file wins.
    best = from_bytes(
        content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if best is None:
        raise Refusal.of("not_a_table_file")
    return str(best), [Message.of("read_as_windows_text")] if best.encoding == "cp1252" else []
