"""Everything that a page shows of one frame of backpropagation."""

from dataclasses import dataclass
from functools import cached_property

from webapp.figures import points
from webapp.figures.networks import planes, training
from webapp.figures.style import Json
from webapp.learning.networks import worked
from webapp.learning.networks.backprop import Trained
from webapp.learning.table import Table


@dataclass(frozen=True, eq=False)
class Replay:
    trained: Trained
    frame: int
    row: int  # from 0

    @classmethod
    def at(cls, trained: Trained, frame: int, number: int) -> "Replay":
        """The nearest frame and row that exist."""
        return cls(trained, min(max(frame, 0), len(trained.epochs) - 1), min(max(number, 1), len(trained.table)) - 1)

    @property
    def epoch(self) -> int:
        return int(self.trained.epochs[self.frame])

    @property
    def has_plane(self) -> bool:
        return self.trained.table.inputs.columns <= 2

    @cached_property
    def shown(self) -> Table:
        return self.trained.table.take(points.sample(self.trained.table))

    @property
    def shapes(self) -> dict[str, list[Json]]:
        """What this frame puts on each figure, by the figure's ID."""
        shapes = {"loss": training.epoch_marker(self.epoch)}
        if self.has_plane:
            shapes["regions"] = training.frame_shapes(self.trained, self.frame, planes.view_of(self.shown))
        return shapes

    @property
    def worked(self) -> worked.WorkedStep | None:
        return worked.worked_step(self.trained, self.frame, self.row) if worked.is_small(self.trained) else None
