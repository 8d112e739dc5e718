"""The replay's picture: a figure sent once for the run, and a small frame for each step."""

from weakref import WeakKeyDictionary

from webapp.figures.scenes.base import Scene
from webapp.figures.scenes.flat import NumberLineScene, PlaneScene
from webapp.figures.scenes.nets import NetsScene
from webapp.figures.scenes.solid import MOST_NEURONS_IN_SPACE, SolidScene
from webapp.learning.run import Run

__all__ = ["Scene", "scene_for"]

# A scene lives as long as its run does, and so must not refer to it.
_scenes: WeakKeyDictionary[Run, dict[str, Scene]] = WeakKeyDictionary()


def scene_for(run: Run, language: str) -> Scene:
    known = _scenes.setdefault(run, {})
    if language not in known:
        known[language] = _kind(run)(run.experiment, run.timeline, language)
    return known[language]


def _kind(run: Run) -> type[Scene]:
    match run.experiment.source.inputs.columns:
        case 1:
            return NumberLineScene
        case 2:
            return PlaneScene
        case 3 if len(run.experiment.start) <= MOST_NEURONS_IN_SPACE:
            return SolidScene
    return NetsScene
