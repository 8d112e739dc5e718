"""Speed for large files, through Arrow. Each function declines what is not plain, and the general reader takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from webapp.learning import limits
from webapp.learning.decimals import BASE, Array
from webapp.learning.numbers import MINUS_SIGNS
from webapp.tables import sizes
from webapp.tables.cells import MISSING_NUMBER
from webapp.tables.exact import Numbers
from webapp.tables.options import Separator
from webapp.tables.splitting import CHARACTERS, Dialect

Arrow = Any

_FLOAT_DIGITS = 15  # no two decimals of this many digits are the same float
_WORD_DIGITS = 19  # fit in an unsigned 64-bit integer
_MISSING = pa.array(sorted(MISSING_NUMBER))
_CHUNK_BYTES = 4_000_000

# Arrow's default allocator keeps what it frees, and the training that follows needs that memory.
pa.set_memory_pool(pa.system_memory_pool())


class Texts(Sequence[str]):
    """A column of cells."""

    def __init__(self, cells: Arrow) -> None:
        self._array = cells if isinstance(cells, pa.Array) else pa.array(cells, pa.string())

    def __len__(self) -> int:
        return len(self._array)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [text.strip() for text in self._array[index].to_pylist()]
        return self._array[index].as_py().strip()

    def distinct(self) -> tuple[list[str], Array]:
        encoded = pc.utf8_trim_whitespace(self._array).dictionary_encode()
        return encoded.dictionary.to_pylist(), _numpy(encoded.indices, np.int32)

    def plain_numbers(self, marks: str) -> tuple[Numbers, Array, str] | None:
        """The numbers, which of them are missing, and their decimal mark: one of `marks`, or none."""
        array, missing = self._array, np.zeros(len(self), bool)
        if _others(array, b".,eE") or pc.min(pc.binary_length(array)).as_py() == 0:
            array = pc.utf8_trim_whitespace(array)
            if not _characters(array).isascii():
                array = pc.replace_substring_regex(array, f"^[{MINUS_SIGNS}]", "-")
            absent = pc.is_in(pc.ascii_lower(array), _MISSING)
            array, missing = pc.if_else(absent, "0", array), _numpy(absent.cast(pa.uint8()), np.bool_)
        others = _others(array)
        mark = "," if b"," in others else "." if b"." in others else ""
        if mark not in marks or others.translate(None, f"{mark}eE".encode()):
            return None
        if mark == ",":
            array = _with_characters(array, _characters(array).replace(b",", b"."))
        try:
            floats = _numpy(array.cast(pa.float64()), np.float64)  # which also checks how each cell is written
            has_exponents = b"e" in others or b"E" in others
            short = not has_exponents and pc.max(pc.binary_length(array)).as_py() <= _FLOAT_DIGITS
            numbers = (short and _from_floats(floats)) or _from_digits(array, has_exponents)
        except pa.ArrowInvalid:
            return None
        return (numbers, missing, mark) if numbers else None


def _numpy(array: Arrow, dtype: type) -> Array:
    """Arrow's own `to_numpy` imports pandas where that is installed."""
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def _characters(array: Arrow) -> bytes:
    _, offsets, data = array.buffers()
    return data[: int(np.frombuffer(offsets, np.int32)[len(array)])].to_pybytes() if data else b""


def _with_characters(array: Arrow, characters: bytes) -> Arrow:
    return pa.Array.from_buffers(pa.string(), len(array), [None, array.buffers()[1], pa.py_buffer(characters)])


def _others(array: Arrow, allowed: bytes = b"") -> bytes:
    return _characters(array).translate(None, b"0123456789+-" + allowed)


def _from_floats(floats: Array) -> Numbers | None:
    """A decimal of few digits that rounds to the same float as a cell of few digits is that cell's value."""

    def fits(values: Array, places: int) -> bool:
        return bool((np.rint(values * 10.0**places) / 10.0**places == values).all())

    for places in range(_FLOAT_DIGITS):
        if fits(floats[:64], places) and fits(floats, places):
            whole = np.rint(floats * 10.0**places)
            return Numbers.whole(whole.astype(np.int64), places) if np.abs(whole).max() < 10**_FLOAT_DIGITS else None
    return None


def _from_digits(array: Arrow, has_exponents: bool) -> Numbers | None:
    def lengths(texts: Arrow) -> Array:
        return _numpy(pc.binary_length(texts), np.int32)

    places = np.zeros(len(array), np.int64)
    if has_exponents:
        parts = pc.split_pattern(pc.ascii_lower(array), "e")
        starts = _numpy(parts.offsets, np.int32)
        rows = np.flatnonzero(np.diff(starts) == 2)
        exponents = pc.ascii_ltrim(parts.values.take(_arrow(starts[rows] + 1)), "+")
        places[rows] -= _numpy(exponents.cast(pa.int32()), np.int32)
        array = parts.values.take(_arrow(starts[:-1]))
    point = _numpy(pc.find_substring(array, "."), np.int32)
    places += np.where(point < 0, 0, lengths(array) - point - 1)
    negative = _numpy(pc.starts_with(array, "-").cast(pa.uint8()), np.bool_)
    characters, offsets = _characters(array), np.frombuffer(array.buffers()[1], np.int32, len(array) + 1).copy()
    offsets[1:] -= np.cumsum(point >= 0, dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(characters.replace(b".", b""))]
    padded = pc.ascii_ltrim(pa.Array.from_buffers(pa.string(), len(array), buffers), "+-0")
    digits = pc.ascii_rtrim(padded, "0")
    count = lengths(digits)
    places = np.where(count == 0, 0, places - (lengths(padded) - count))
    if count.max() > _WORD_DIGITS or np.abs(count - 1 - places).max() > limits.EXPONENT:
        return None
    whole = _numpy(pc.ascii_lpad(digits, 1, "0").cast(pa.uint64()), np.uint64)
    limbs = np.stack([whole % BASE, whole // BASE % BASE, whole // BASE**2]).astype(np.int32)
    limbs *= np.where(negative, -1, 1).astype(np.int32)
    return Numbers(limbs.T, places.astype(np.int16))


def _arrow(indices: Array) -> Arrow:
    return pa.Array.from_buffers(pa.int32(), len(indices), [None, pa.py_buffer(indices.astype(np.int32))])


@dataclass
class Block:
    lines: Array
    width: int
    chunks: list[list[Arrow]]  # of each column

    def column(self, position: int, before: Sequence[str], after: Sequence[str]) -> Texts:
        middle = self.chunks[position] if position < self.width else [pa.repeat("", len(self.lines))]
        return Texts(pa.concat_arrays([pa.array(before, pa.string()), *middle, pa.array(after, pa.string())]))


def split_block(text: str, dialect: Dialect, first_line: int, line_count: int) -> Block | None:
    """None unless each line that is not empty is one row, and all are of one width."""
    first = next(dialect.rows(text[: text.find("\n", 1000)]), None)
    raw = text.encode()
    if first is None or len(first.cells) > sizes.COLUMNS or _has_comments(raw):
        return None
    width = len(first.cells)
    spaced = dialect.separator is Separator.SPACE
    if spaced and (b'"' in raw or not text.isascii()):
        return None
    try:
        chunks = _split_at_spaces(raw, width) if spaced else _split(raw, CHARACTERS[dialect.separator], width)
    except pa.ArrowInvalid:
        return None
    rows, lines = sum(map(len, chunks[0])), np.arange(first_line, first_line + line_count)
    if rows != line_count:
        ends = np.flatnonzero(np.frombuffer(raw + b"\n", np.uint8) == ord("\n"))
        lines = lines[np.diff(ends, prepend=-1) > 1]
    return Block(lines, width, chunks) if rows == len(lines) else None


def _has_comments(raw: bytes) -> bool:
    return any(mark in raw and (raw.startswith(mark) or b"\n" + mark in raw) for mark in (b"#", b"%", b"/"))


def _split(raw: bytes, separator: str, width: int) -> list[list[Arrow]]:
    if separator.encode() + b' "' in raw[:_CHUNK_BYTES] and b'"' in raw:
        raise pa.ArrowInvalid("Arrow sees no quotation mark after a space")
    names = list(map(str, range(width)))
    table = csv.read_csv(
        pa.py_buffer(raw),
        csv.ReadOptions(column_names=names, block_size=_CHUNK_BYTES),
        csv.ParseOptions(delimiter=separator),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [column.chunks for column in table.columns]


def _split_at_spaces(raw: bytes, width: int) -> list[list[Arrow]]:
    chunks: list[list[Arrow]] = [[] for _ in range(width)]
    for lines in _split(raw, "\x01", 1)[0]:
        cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        starts = _numpy(cells.offsets, np.int32)
        if (np.diff(starts) != width).any():
            raise pa.ArrowInvalid("The rows differ in width")
        for position, column in enumerate(chunks):
            column.append(cells.values.take(_arrow(starts[:-1] + position)))
    return chunks
