"""The kinds of exercise, in the order in which a course meets them."""

from collections.abc import Mapping
from typing import Any

from webapp.exercises.kinds.classes import SeveralClasses
from webapp.exercises.kinds.line import DrawLine
from webapp.exercises.kinds.separable import IsItSeparable
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.kinds.weights import FindWeights
from webapp.exercises.kinds.wiring import WireNetwork
from webapp.exercises.variant import VERSION, Variant
from webapp.learning.messages import Refusal

_IN_ORDER: tuple[type[Variant], ...] = (Trace, FindWeights, DrawLine, IsItSeparable, SeveralClasses, WireNetwork)
KINDS = {kind.kind: kind for kind in _IN_ORDER}


def from_json(stored: Mapping[str, Any]) -> Variant:
    """The variant that `Variant.to_json` stored."""
    if stored["version"] > VERSION or stored["kind"] not in KINDS:
        raise Refusal.of("exercise_from_later_release")
    return KINDS[stored["kind"]].parse(stored["given"])
