"""The steps that travel in one fragment: an epoch, or a part of it when the table is long or wide."""

from dataclasses import dataclass
from typing import Any, Self

from webapp.figures.scenes import Scene, scene_for
from webapp.learning.run import Run, Step

_MOST_STEPS = 16
_MOST_WEIGHTS = 500  # summed over the window's steps


def window_size(run: Run) -> int:
    start = run.experiment.start
    return max(1, min(_MOST_STEPS, _MOST_WEIGHTS // (len(start) * len(start[0]))))


def window_start(run: Run, step: int) -> int:
    """The first step of the window that holds this one. The start, step 0, travels with step 1."""
    place = max(0, step - 1) % len(run.experiment.table)
    return max(1, step) - place % window_size(run)


@dataclass(frozen=True)
class Window:
    size: int
    steps: list[Step]
    scene: Scene

    @classmethod
    def around(cls, run: Run, step: int, language: str) -> Self:
        first, size, rows = window_start(run, step), window_size(run), len(run.experiment.table)
        return cls(size, list(run.trace(first, min(size, rows - (first - 1) % rows))), scene_for(run, language))

    def step(self, number: int) -> Step | None:
        return self.steps[number - self.steps[0].number] if number else None

    def frame(self, step: Step | None) -> dict[str, Any]:
        return self.scene.frame(step)
