"""What every figure shares: safe text, colours, markers and the base layout.

Figures are written in the light scheme's colours. `plotly-loader.js` exchanges the first seven for the page's own.
"""

from typing import Any

import plotly.graph_objects as go

from webapp.text.abridging import abridged

Json = dict[str, Any]

INK = "#16222e"
MUTED = "#566573"
LINE = "#d9dde1"
CARD = "#ffffff"
PAPER = "#f6f5f1"
HIGH = "#1f6fc4"
LOW = "#d9730d"
GREY = "#7b8a97"
CLEAR = "rgba(0,0,0,0)"

# The others are mid-tones, which stand out from both a white and a dark card.
COLOURS = (LOW, HIGH, "#1d9a6c", "#b455c8", "#d6455d", "#1697ad", "#9a8420", "#7d74e8", "#a9714b", "#6b9a1f")
SYMBOLS = ("square", "circle", "diamond", "triangle-up", "triangle-down", "star", "pentagon", "cross", "hourglass")

SANS = "Inter, system-ui, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;"})


def escape(text: str, longest: int = 200) -> str:
    """Users' text for a name, title or hover, where Plotly would read tags, %{x} and $TeX$. Long text is cut."""
    return abridged(text, longest).translate(_ENTITIES)


def colour(index: int) -> str:
    """The colour of a class or a series. Of two classes, 0 is low and 1 is high."""
    return COLOURS[index % len(COLOURS)]


def tint(solid: str, opacity: float = 0.14) -> str:
    """A see-through fill, which suits either scheme."""
    red, green, blue = bytes.fromhex(solid[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def marker_size(points: int) -> int:
    return 18 if points <= 16 else 12 if points <= 64 else 9 if points <= 400 else 6


def marker(index: int, size: float = 12) -> Json:
    """Classes differ by shape as well as by colour."""
    symbol = SYMBOLS[index % len(SYMBOLS)]
    return {
        "color": colour(index),
        "symbol": symbol,
        "size": size * 0.88 if symbol == "square" else size,
        "line": {"color": CARD, "width": 1.5 if size > 10 else 0.5},
    }


def axis(title: str = "", /, **options: Any) -> Json:
    """`title` must be escaped already."""
    return {
        "title": {"text": title, "standoff": 6},
        "gridcolor": tint(GREY, 0.22),
        "ticklabelstandoff": 4,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
        "exponentformat": "power",
        "minexponent": 6,
    } | options


def layout(**options: Any) -> Json:
    return {
        "font": {"family": SANS, "size": 13, "color": MUTED},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 44, "r": 12, "t": 12, "b": 40},
        # Both languages print a point.
        "separators": ".\u202f",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": CARD, "bordercolor": MUTED, "font": {"color": INK}},
        "dragmode": False,
        "legend": {
            "orientation": "h",
            "x": 0.5,
            "xanchor": "center",
            "y": 1,
            "yanchor": "bottom",
            "itemsizing": "constant",
            "itemclick": False,
            "itemdoubleclick": False,
        },
    } | options


def label(x: float, y: float, text: str, ink: str = INK, **options: Any) -> Json:
    """An annotation without an arrow. `text` must be escaped already."""
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"color": ink}} | options


def checked(traces: list[Json], figure_layout: Json) -> Json:
    """A figure that plotly.py has validated; plotly.js ignores a misspelt attribute in silence.

    It takes milliseconds, so it is for figures that are built once, not for each step.
    """
    figure: Json = go.Figure(traces, figure_layout | {"template": {}}).to_dict()
    return figure
