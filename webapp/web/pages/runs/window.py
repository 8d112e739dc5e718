"""The steps that travel in one fragment: an epoch, or a part of it when the table is long or wide."""

from dataclasses import dataclass
from typing import Self

from webapp.figures.scenes import Scene, scene_for
from webapp.learning.run import Run, Step

_MOST_STEPS = 16
_MOST_WEIGHTS = 500  # summed over the window's steps


@dataclass(frozen=True)
class Paging:
    """How a run is cut into windows."""

    steps: int
    rows: int
    size: int

    @classmethod
    def of(cls, run: Run) -> Self:
        start = run.experiment.start
        size = max(1, min(_MOST_STEPS, _MOST_WEIGHTS // (len(start) * len(start[0]))))
        return cls(run.steps, len(run.experiment.table), size)

    def around(self, step: int) -> range:
        """The window that holds this step. The start, step 0, travels with step 1."""
        place = max(0, step - 1) % self.rows
        place, first = place - place % self.size, max(1, step) - place % self.size
        return range(first, first + min(self.size, self.rows - place))


@dataclass(frozen=True)
class Window:
    size: int
    steps: list[Step]
    scene: Scene

    @classmethod
    def around(cls, run: Run, step: int, language: str) -> Self:
        paging = Paging.of(run)
        numbers = paging.around(step)
        return cls(paging.size, list(run.trace(numbers.start, len(numbers))), scene_for(run, language))

    def step(self, number: int) -> Step | None:
        return self.steps[number - self.steps[0].number] if number else None
