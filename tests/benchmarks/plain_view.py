"""The lab with a plain Flask view beside it, under /peer, that builds one graph_objects figure for each step."""

import plotly.graph_objects as go
from flask import Flask, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tests.benchmarks.data import clouds
from webapp.cli import worker

# Plotly's default template takes half of a figure's time, so an author who profiled would leave it out.
LAYOUTS = {"plain": None, "tuned": {"template": {}}}


def create_app():
    peer = Flask("peer")
    tables = {rows: clouds(rows, 2) for rows in (4, 150)}

    @peer.get("/<kind>/<int:rows>")
    def step(kind, rows):
        (values, labels), slope = tables[rows], request.args.get("step", 0, int) / 10
        points = [go.Scatter(x=values[labels == k, 0], y=values[labels == k, 1], mode="markers") for k in (0, 1)]
        line = go.Scatter(x=[-3, 3], y=[-3 * slope, 3 * slope], mode="lines")
        return f"<div data-figure='{go.Figure([*points, line], LAYOUTS[kind]).to_json()}'></div>"

    return DispatcherMiddleware(worker.start(), {"/peer": worker.in_one_piece(peer)})
