"""A stored network of either kind, and the table of layers and regions."""

from flask import render_template
from flask.typing import ResponseReturnValue

from webapp.figures.networks.step_plane import thumbnail
from webapp.lab.networks.bench import Bench
from webapp.lab.networks.opening import Subject, open_network
from webapp.learning.networks.backprop import Trained
from webapp.learning.networks.examples import CROSS, PROBLEMS
from webapp.web.context import lab
from webapp.web.pages.networks import learning, steps
from webapp.web.pages.networks.common import blueprint, subject


@blueprint.get("/n/<network_id>")
def show(network_id: str) -> ResponseReturnValue:
    network = open_network(lab().links, network_id)
    if isinstance(network, Trained):
        return learning.show_replay(network_id, network)
    return steps.show_bench(Bench.of(Subject(network_id, network.table, network)))


@blueprint.get("/networks/regions")
def regions() -> ResponseReturnValue:
    return render_template(
        "networks/regions.html", subject=subject(), problems=PROBLEMS, cross=CROSS, thumbnail=thumbnail
    )
