"""A table's rows as Plotly traces."""

import re
from typing import Any, NamedTuple

import numpy as np

from webapp.figures import style
from webapp.figures.style import Json
from webapp.learning.decimals import Array, Floats
from webapp.learning.table import Table

MOST_POINTS = 1_500
MOST_IN_LEGEND = 10
LONGEST_NAME = 28

_GLYPHS = "■●◆▲▼★⬟✚⧗"  # of `style.SYMBOLS`
_SYMBOL = re.compile(r"([A-Za-z])_?(\d{1,4})", re.ASCII)


def sample(table: Table, most: int = MOST_POINTS) -> Array:
    """The rows to draw, in order: all, or always the same `most` of them, with no class left out."""
    if len(table) <= most:
        return np.arange(len(table))
    draw = np.random.RandomState(0).permutation(len(table))
    draw[np.unique(table.labels, return_index=True)[1]] = -1
    return np.sort(np.argpartition(draw, most)[:most])


def groups(table: Table) -> tuple[list[str], Array]:
    """The kinds of point, and each row's kind: its class, or its combination of several outputs."""
    if not table.has_several_outputs:
        return ["−1" if name == "-1" else name for name in table.classes], table.labels
    combinations, kinds = np.unique(table.targets, axis=0, return_inverse=True)
    heads = [f"{name}=" if len(table.target_names) <= 3 else "" for name in table.target_names]
    names = [
        " ".join(head + table.classes[at] for head, at in zip(heads, row, strict=True)) for row in combinations.tolist()
    ]
    return names, kinds


class Key(NamedTuple):
    """An entry of a legend in HTML, which wraps more tightly than Plotly's."""

    glyph: str
    colour: str  # for CSS
    name: str


def keys(table: Table) -> list[Key]:
    """One for each kind of point."""
    in_scheme = {style.LOW: "var(--low)", style.HIGH: "var(--high)"}
    return [
        Key(_GLYPHS[kind % len(_GLYPHS)], in_scheme.get(style.colour(kind), style.colour(kind)), name)
        for kind, name in enumerate(groups(table)[0])
    ]


def is_symbol(name: str) -> bool:
    return bool(_SYMBOL.fullmatch(name))


def input_title(name: str) -> str:
    """An input's name, escaped; p1 is set as a textbook sets it."""
    if symbol := _SYMBOL.fullmatch(name):
        return f'<span style="font-family:serif;font-size:140%"><i>{symbol[1]}</i><sub>{symbol[2]}</sub></span>'
    return style.escape(name, LONGEST_NAME)


def class_traces(table: Table, coordinates: Floats, size: float | None = None, **options: Any) -> list[Json]:
    """One trace for each kind of point, with the table's rows at these (x, y) or (x, y, z)."""
    names, kinds = groups(table)
    axes = "xyz"[: coordinates.shape[1]]
    place = ", ".join(f"%{{{name}}}" for name in axes)
    traces = []
    for kind in np.unique(kinds).tolist():
        name = style.escape(names[kind], LONGEST_NAME)
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": name,
                "marker": style.marker(kind, size or style.marker_size(len(table))),
                "hovertemplate": f"({place})<br>{name}<extra></extra>",
            }
            | dict(zip(axes, coordinates[kinds == kind].T.tolist(), strict=True))
            | options
        )
    return traces
