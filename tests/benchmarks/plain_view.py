"""The lab with a plain Flask view beside it, under /plain, that builds one graph_objects figure for each step."""

import plotly.graph_objects as go
import plotly.io
from flask import Flask, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.benchmarks.data import clouds
from webapp.cli import worker


def create_app():
    plotly.io.templates.default = None  # applying the default template would take most of its time
    plain = Flask("plain")
    tables = {rows: clouds(rows, 2) for rows in (4, 150)}

    @plain.get("/<int:rows>")
    def step(rows):
        (values, labels), slope = tables[rows], request.args.get("step", 0, int) / 10
        figure = go.Figure(
            [go.Scatter(x=values[labels == k, 0], y=values[labels == k, 1], mode="markers") for k in (0, 1)]
        )
        figure.add_trace(go.Scatter(x=[-3, 3], y=[-3 * slope, 3 * slope], mode="lines"))
        return f"<div data-figure='{figure.to_json()}'></div>"

    return DispatcherMiddleware(worker.start(), {"/plain": worker.in_one_piece(plain)})
