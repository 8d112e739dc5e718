"""One moment of the replay as a figure that stands alone: for a lesson, a report or a download."""

from base64 import b64decode
from collections.abc import Iterable
from itertools import compress
from textwrap import wrap

import numpy as np

from webapp.figures import style
from webapp.figures.scenes import Scene, scene_for
from webapp.figures.style import Json
from webapp.learning.run import Run

_NOTE_CHARACTERS = 70


def still_at(run: Run, step: int, language: str) -> Json:
    """What the replay shows at this step; 0 is the start."""
    scene = scene_for(run, language)
    frame = scene.frame(next(run.trace(step, 1)) if step else None)
    return still(scene, frame["picture"], frame["overlay"])


def still(scene: Scene, picture: Json, overlay: Json | None = None) -> Json:
    figure, overlay = scene.figure(), overlay or {}
    changes = picture.get("data", {}) | overlay.get("data", {})
    traces = [trace | changes.get(trace.get("uid"), {}) for trace in figure["data"]]
    layers = (figure["layout"], picture, overlay)
    drawn = {
        key: [part for layer in layers for part in layer.get(key, ())] for key in ("shapes", "annotations", "images")
    }
    points = [trace for trace in traces if trace.get("uid", "").startswith("points")]
    is_wrong = np.unpackbits(np.frombuffer(b64decode(picture["wrong"]), np.uint8))
    places = {
        axis: list(compress((value for trace in points for value in trace[axis]), is_wrong))
        for axis in "xyz"
        if axis in points[0]
    }
    if "z" in places:
        traces = [trace | places if trace.get("uid") == "wrong" else trace for trace in traces]
    else:
        traces.append(_crosses(places["x"], places["y"], points[0]["marker"]["size"]))
    return {"data": traces, "layout": figure["layout"] | drawn}


def _crosses(x: list[float], y: list[float], size: float) -> Json:
    """Marks for the misclassified points, whose own markers have this size."""
    pen = {"color": style.INK, "width": 2 if size > 13 else 1}
    marker = {"symbol": "x-thin", "size": size, "line": pen}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip", "showlegend": False}


def on_paper(figure: Json, title: str, notes: Iterable[str] = ()) -> Json:
    """With a white background, a title and its notes, since it leaves the page that explains it. All are plain text."""
    layout, lines = figure["layout"], [style.escape(line) for note in notes for line in wrap(note, _NOTE_CHARACTERS)]
    heading = {
        "text": style.escape(title),
        "subtitle": {"text": "<br>".join(lines), "font": {"size": 11, "color": style.MUTED}},
        "font": {"size": 14, "color": style.INK},
        "x": 0.5,
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 10},
    }
    room = 30 + 15 * len(lines) + (40 if layout.get("showlegend") else 0)
    margin = layout["margin"] | {"t": layout["margin"].get("t", 0) + room}
    return figure | {"layout": layout | {"paper_bgcolor": style.CARD, "title": heading, "margin": margin}}
