"""Speed for large files, through Arrow. Each function declines what is not plain, and the general reader takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from webapp.learning.decimals import Array
from webapp.tables import sizes
from webapp.tables.cells import MISSING_NUMBER
from webapp.tables.exact import Numbers
from webapp.tables.options import Separator
from webapp.tables.splitting import CHARACTERS, Dialect

Arrow = Any

_CHUNK_BYTES = 2_000_000
_CACHED_BYTES = 200_000
_NO_SEPARATOR = "\x01"

# Arrow's default allocator keeps what it frees, and the training that follows needs that memory.
pa.set_memory_pool(pa.system_memory_pool())


# Arrow's own conversions import pandas where it is installed, which costs a third of a second and 50 MB.
def _numpy(array: Arrow, dtype: type = np.int32) -> Array:
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def _indices(indices: Array) -> Arrow:
    return pa.Array.from_buffers(pa.int32(), len(indices), [None, pa.py_buffer(indices.astype(np.int32))])


def _strings(cells: Sequence[str]) -> Arrow:
    joined = "".join(cells)
    lengths = map(len, cells if joined.isascii() else map(str.encode, cells))
    offsets = np.cumsum([0, *lengths], dtype=np.int32)
    return pa.Array.from_buffers(pa.string(), len(cells), [None, pa.py_buffer(offsets), pa.py_buffer(joined.encode())])


class Texts(Sequence[str]):
    """A column of cells."""

    def __init__(self, *parts: Sequence[str] | Arrow) -> None:
        chunks = [part if isinstance(part, pa.Array) else _strings(part) for part in parts if len(part)]
        self._cells = pa.chunked_array(chunks)

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Texts":
        return cells if isinstance(cells, Texts) else cls(cells)

    def __len__(self) -> int:
        return len(self._cells)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(str.strip, self._cells[index].to_pylist()))
        return self._cells[index].as_py().strip()

    def distinct(self) -> tuple[list[str], Array]:
        encoded = pc.utf8_trim_whitespace(self._cells.combine_chunks()).dictionary_encode()
        return encoded.dictionary.to_pylist(), _numpy(encoded.indices)

    def plain_numbers(self, mark: str) -> tuple[Numbers, Array, bool] | None:
        """The numbers, which of them are missing, and whether any has the decimal mark, which must be this one."""
        from webapp.tables import digits

        limbs, places = np.zeros((3, len(self)), np.int32), np.zeros(len(self), np.int16)
        others, seen, start = np.zeros(len(self), bool), 0, 0
        for chunk in self._cells.chunks:
            _, offsets, data = chunk.buffers()
            bounds, characters = np.frombuffer(offsets, np.int32, len(chunk) + 1), np.frombuffer(data, np.uint8)
            bounds.flags.writeable = characters.flags.writeable = False  # or Numba compiles each combination
            seen |= digits.read_cells(bounds, characters, start, limbs, places, others)
            start += len(chunk)
        marks = seen & ~digits.OTHER
        if marks not in (0, {".": digits.POINT, ",": digits.COMMA}.get(mark)):
            return None
        if seen & digits.OTHER:
            texts = self._cells.take(_indices(np.flatnonzero(others))).unique().to_pylist()
            if not all(text.strip().lower() in MISSING_NUMBER for text in texts):
                return None
        limbs = limbs[: 3 if limbs[2].any() else 2 if limbs[1].any() else 1].copy()
        alike = places.min() == places.max() >= 0
        return Numbers(limbs.T, int(places[0]) if alike else places), others, bool(marks)


@dataclass
class Block:
    lines: Array
    width: int
    chunks: list[list[Arrow]]  # of each column

    def column(self, position: int, before: Sequence[str], after: Sequence[str]) -> Texts:
        return Texts(before, *self.chunks[position], after)


def count_lines(raw: bytes) -> int:
    """Several times as quick as `bytes.count`. A piece at a time, so that the comparison stays in the cache."""
    pieces = np.array_split(np.frombuffer(raw, np.uint8), len(raw) // _CACHED_BYTES + 1)
    return 1 + sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)


def split_block(raw: bytes, dialect: Dialect, first_line: int, line_count: int) -> Block | None:
    """None unless each line that is not empty is one row, and all are of one width."""
    first = next(dialect.rows(raw[: raw.find(b"\n", 1000) + 1 or None].decode()), None)
    if first is None or len(first.cells) > sizes.COLUMNS or not _is_plain(raw, dialect):
        return None
    width = len(first.cells)
    chunks = _split(raw, CHARACTERS[dialect.separator], width)
    if dialect.separator is Separator.SPACE and (not chunks or b"\t" in raw or _has_empty_cells(chunks)):
        chunks = _split_at_spaces(raw, width)
    if not chunks:
        return None
    rows, lines = sum(map(len, chunks[0])), np.arange(first_line, first_line + line_count)
    if rows != line_count:
        ends = np.flatnonzero(np.frombuffer(raw + b"\n", np.uint8) == ord("\n"))
        lines = lines[np.diff(ends, prepend=-1) > 1]
    return Block(lines, width, chunks) if rows == len(lines) else None


def _is_plain(raw: bytes, dialect: Dialect) -> bool:
    """Whether Arrow splits it as the general reader would, and it has no comment lines."""
    if any(mark in raw and (raw.startswith(mark) or b"\n" + mark in raw) for mark in (b"#", b"%", b"/")):
        return False
    if dialect.separator is Separator.SPACE:
        return b'"' not in raw and (raw.isascii() or raw.replace("−".encode(), b"").isascii())
    return b'"' not in raw or CHARACTERS[dialect.separator].encode() + b' "' not in raw


def _split(raw: bytes, separator: str, width: int) -> list[list[Arrow]]:
    names = list(map(str, range(width)))
    try:
        table = csv.read_csv(
            pa.py_buffer(raw),
            csv.ReadOptions(column_names=names, block_size=_CHUNK_BYTES),
            csv.ParseOptions(delimiter=separator),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return []
    return [column.chunks for column in table.columns]


def _has_empty_cells(chunks: list[list[Arrow]]) -> bool:
    return any(not _numpy(pc.binary_length(chunk)).all() for column in chunks for chunk in column)


def _split_at_spaces(raw: bytes, width: int) -> list[list[Arrow]]:
    if not (whole_lines := _split(raw, _NO_SEPARATOR, 1)):
        return []
    chunks: list[list[Arrow]] = [[] for _ in range(width)]
    for lines in whole_lines[0]:
        cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        starts = _numpy(cells.offsets)
        if (np.diff(starts) != width).any():
            return []
        for position, column in enumerate(chunks):
            column.append(cells.values.take(_indices(starts[:-1] + position)))
    return chunks
