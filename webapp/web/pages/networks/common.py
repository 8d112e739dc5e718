"""What the network pages share."""

import re
from typing import Any

from flask import Blueprint, request

from webapp.figures import points
from webapp.figures.networks import diagram, planes
from webapp.figures.style import Json
from webapp.lab.networks.opening import BUILT_IN, Subject, open_subject
from webapp.learning.table import Table
from webapp.web.context import lab

blueprint = Blueprint("networks", __name__)


def subject(default: str = "xor") -> Subject:
    """The table that the request names: by its key, or by the pasted address of a run or a network."""
    named = request.values.get("table", default).strip()
    link = re.search(r"/[rn]/([\w-]+)", named)
    return open_subject(lab().links, link[1] if link else named)


def whole_number(name: str, default: int) -> int:
    return request.values.get(name, default, type=int)


def preview(table: Table) -> Json | None:
    return planes.points_figure(table) if table.inputs.columns <= 2 else None


@blueprint.context_processor
def _names() -> dict[str, Any]:
    return {"BUILT_IN": BUILT_IN, "MOST_POINTS": points.MOST_POINTS, "neuron_names": diagram.names}
