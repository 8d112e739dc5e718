"""Backpropagation: its form, and its replay."""

import re
from collections.abc import Mapping

from flask import make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.figures.networks import planes, training
from webapp.lab.networks import creating
from webapp.lab.networks.opening import Subject
from webapp.lab.networks.replay import Replay
from webapp.learning.messages import Refusal
from webapp.learning.networks import limits
from webapp.learning.networks.backprop import Descent, Trained
from webapp.web.context import is_htmx
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.pages.networks.common import blueprint, preview, subject, whole_number
from webapp.web.templating import field_errors


@blueprint.route("/networks/backpropagation", methods=["GET", "POST"])
def backprop() -> ResponseReturnValue:
    asked = subject("ring")
    typed = _typed(Descent()) | {name: request.form[name] for name in Descent.model_fields if name in request.form}
    errors = {}
    if request.method == "POST":
        try:
            return open_when_ready(creating.trained(asked.table, _settings(typed)))
        except Refusal as refusal:
            errors = {name.partition("-")[0]: sentence for name, sentence in field_errors(refusal).items()}
            if "" in errors:
                raise
    page = render_template(
        "networks/backprop.html", subject=asked, plane=preview(asked.table), typed=typed, errors=errors
    )
    return page, 422 if errors else 200


def show_replay(network_id: str, trained: Trained) -> ResponseReturnValue:
    frame = whole_number("go", whole_number("frame", trained.frame_at(whole_number("epoch", limits.EPOCHS))))
    replay = Replay.at(trained, frame, whole_number("row", 1))
    if is_htmx():
        response = make_response(render_template("networks/_frame.html", network_id=network_id, replay=replay))
        address = url_for(".show", network_id=network_id, epoch=replay.epoch, row=replay.row + 1)
        response.headers["HX-Replace-Url"] = address
        return response
    return render_template(
        "networks/replay.html",
        network_id=network_id,
        subject=Subject(network_id, trained.table),
        replay=replay,
        plane=planes.points_figure(replay.shown) if replay.has_plane else None,
        loss=training.loss_figure(trained, language()),
        typed=_typed(trained.settings),
        errors={},
    )


def _typed(settings: Descent) -> dict[str, str]:
    values = settings.model_dump(mode="json") | {"hidden": " ".join(map(str, settings.hidden))}
    return {name: str(value) for name, value in values.items()}


def _settings(typed: Mapping[str, str]) -> Descent:
    """The hidden layers may be typed as 8 4, as 8, 4 or as [8, 4]."""
    return Descent.parse({**typed, "hidden": re.findall(r"[^\s,;()\[\]]+", typed["hidden"][:200])})
