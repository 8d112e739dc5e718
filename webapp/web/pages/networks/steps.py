"""Step networks: XOR with three neurons, the builder, and construction. Their state travels in the address."""

import math
from dataclasses import replace
from typing import Any

from flask import make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.lab import runs
from webapp.lab.networks import creating
from webapp.lab.networks.bench import Bench
from webapp.lab.networks.draft import Draft
from webapp.lab.networks.opening import open_subject
from webapp.learning.messages import Refusal
from webapp.learning.networks.step import output_neurons, three_neurons
from webapp.learning.settings import Settings
from webapp.web.context import is_htmx, lab
from webapp.web.opening import open_when_ready
from webapp.web.pages.networks.common import blueprint, preview, subject, whole_number
from webapp.web.responses import go_to
from webapp.web.templating import field_errors

# It travels in a header, and nginx by default answers 502 when a response's headers pass 4 kB.
_LONGEST_ADDRESS = 3_000


@blueprint.route("/networks/", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    asked = subject("xnor" if request.args.get("gate") == "xnor" else "xor")
    if not three_neurons(asked.table):
        asked = open_subject(lab().links, "xor")
    bench = _at_row(Bench.of(replace(asked, saved=None), layers=2))
    return _answer("networks/xor.html", bench, url_for(".index", table=asked.key, row=bench.numbers[bench.row]))


@blueprint.get("/r/<run_id>/network")
def from_run(run_id: str) -> ResponseReturnValue:
    table = lab().links.open_run(run_id).experiment.source
    page = ".index" if three_neurons(table) else ".construct" if output_neurons(table) == 1 else ".backprop"
    return go_to(url_for(page, table=run_id))


@blueprint.route("/networks/builder", methods=["GET", "POST"])
def builder() -> ResponseReturnValue:
    bench = _bench()
    if action := request.form.get("edit"):
        bench = Bench.of(bench.subject, bench.draft.edited(bench.table, action))
    if (line := _dragged_line()) and bench.table.inputs.columns <= 2:
        bench = Bench.of(bench.subject, bench.draft.with_line(int(line[0]), line[1:3], line[3:], bench.view))
    return show_bench(bench)


@blueprint.post("/networks/save")
def save() -> ResponseReturnValue:
    bench = _bench()
    if bench.problems:
        return show_bench(bench)
    return open_when_ready(creating.given(lab().links, bench.subject.table, bench.network))


@blueprint.post("/networks/learn/<int:layer>/<int:neuron>")
def learn(layer: int, neuron: int) -> ResponseReturnValue:
    table = _bench().table_of(layer, neuron)
    return open_when_ready(runs.from_table(lab(), table, Settings()))


@blueprint.route("/networks/construct", methods=["GET", "POST"])
def construct() -> ResponseReturnValue:
    asked = subject("ring")
    if request.method == "POST":
        return open_when_ready(creating.constructed(lab().links, asked.table))
    is_possible = output_neurons(asked.table) == 1
    return render_template("networks/construct.html", subject=asked, plane=preview(asked.table), possible=is_possible)


def show_bench(bench: Bench) -> ResponseReturnValue:
    bench = _at_row(bench)
    state: dict[str, Any] = {"row": bench.numbers[bench.row]}
    if bench.is_saved:
        address = url_for(".show", network_id=bench.subject.key, **state)
    else:
        state |= {"shape": bench.draft.shape, "w": bench.draft.cells} if bench.is_editable else {}
        address = url_for(".builder", table=bench.subject.key, **state)
    return _answer("networks/builder.html", bench, address)


def _bench() -> Bench:
    asked, values = subject(), request.values
    draft = Draft.read(asked.table, values["shape"], values.getlist("w")) if "shape" in values else None
    return Bench.of(asked, draft, values.get("layers", type=int))


def _at_row(bench: Bench) -> Bench:
    return bench.at(whole_number("choose", whole_number("row", 1)))


def _dragged_line() -> tuple[float, ...] | None:
    """A neuron, and two points of its new line."""
    values = request.form.get("line", type=lambda text: tuple(map(float, text.split())))
    return values if values and len(values) == 5 and all(math.isfinite(value * value) for value in values) else None


def _answer(template: str, bench: Bench, address: str) -> ResponseReturnValue:
    """A post changes nothing on the server: it only leads to the address of the new state, if one can hold it."""
    fits = len(address) <= _LONGEST_ADDRESS
    if request.method == "POST" and not is_htmx() and fits:
        return go_to(address)
    errors = field_errors(Refusal(*bench.problems))
    page = render_template(template, subject=bench.subject, bench=bench, errors=errors, fits_address=fits)
    response = make_response(page)
    if is_htmx() and fits:
        response.headers["HX-Replace-Url"] = address
    return response
