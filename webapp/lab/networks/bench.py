"""Everything that a page shows of a step network on a table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from webapp.figures import points
from webapp.figures.geometry import View
from webapp.figures.networks import diagram, planes, step_plane
from webapp.figures.style import Json
from webapp.lab.networks.draft import MOST_FIELDS, Draft
from webapp.lab.networks.opening import Subject
from webapp.learning.decimals import Array, Decimals
from webapp.learning.messages import Problem, Refusal
from webapp.learning.networks import construct, limits
from webapp.learning.networks.step import LayerPass, StepNetwork, count_weights, decide, has_winner
from webapp.learning.table import Table

PAGE_ROWS = 16
_PAGE_WORK = 4_000_000  # rows × weights


@dataclass(frozen=True, eq=False)
class Bench:
    """A page cannot wait for a long table, so it works on a sample: `table`. `row` counts in that, from 0."""

    subject: Subject
    draft: Draft
    network: StepNetwork
    problems: list[Problem]
    wanted_row: int = 0

    @classmethod
    def of(cls, subject: Subject, draft: Draft | None = None, layers: int | None = None) -> "Bench":
        """Without a draft, the network that comes with the table, or else a plain one to start from."""
        known = subject.known_network(layers)
        if known and draft in (None, own := Draft.of(known)):
            return cls(subject, own, known, [])
        draft = draft or Draft.starter(subject.table.take(points.sample(subject.table)))
        return cls(subject, draft, *draft.parse(known))

    def at(self, number: int) -> "Bench":
        """With this row chosen. Rows have the numbers, from 1, that they have in the whole table."""
        return replace(self, wanted_row=number - 1)

    @property
    def is_editable(self) -> bool:
        return count_weights(self.network.sizes) <= MOST_FIELDS

    @property
    def is_saved(self) -> bool:
        """Whether this is just what the subject's link holds."""
        return self.subject.saved is not None and self.subject.saved.network == self.network and not self.problems

    @property
    def has_winner(self) -> bool:
        return has_winner(self.subject.table)

    @cached_property
    def numbers(self) -> Array:
        most = min(limits.CONSTRUCT_ROWS, _PAGE_WORK // count_weights(self.network.sizes))
        return points.sample(self.subject.table, most) + 1

    @cached_property
    def table(self) -> Table:
        return self.subject.table.take(self.numbers - 1)

    @cached_property
    def row(self) -> int:
        return min(len(self.table) - 1, int((self.numbers <= self.wanted_row).sum()))

    @cached_property
    def _nets(self) -> list[Array]:
        return self.network.comparable_nets(self.table.inputs)

    @cached_property
    def outputs(self) -> list[Array]:
        return [(nets >= 0).astype(np.int8) for nets in self._nets]

    @cached_property
    def answers(self) -> Array:
        return decide(self._nets[-1], self.table)

    @cached_property
    def wrong(self) -> Array:
        return np.asarray((self.answers != self.table.targets).any(axis=1))

    @cached_property
    def passes(self) -> tuple[LayerPass, ...]:
        return self.network.forward(self.table.inputs.row(self.row))

    @property
    def page(self) -> range:
        """The rows that the truth table lists."""
        first = self.row - self.row % PAGE_ROWS
        return range(first, min(len(self.table), first + PAGE_ROWS))

    @property
    def next_wrong(self) -> int | None:
        wrong = np.flatnonzero(self.wrong)
        return int(wrong[np.searchsorted(wrong, self.row, "right") % len(wrong)]) if len(wrong) else None

    @property
    def duties(self) -> list[construct.Duty] | None:
        saved = self.subject.saved
        return construct.duties(self.network, self.table) if saved and saved.is_constructed and self.is_saved else None

    @property
    def view(self) -> View:
        return planes.view_of(self.table)

    @cached_property
    def plane(self) -> step_plane.StepPlane | None:
        if self.table.inputs.columns > 2:
            return None
        return step_plane.input_plane(self.table, self.network, self.numbers, self.wrong, self.row)

    @property
    def hidden_plane(self) -> Json | None:
        if len(self.network.layers) < 2 or self.network.sizes[-2:] != (2, 1):
            return None
        return step_plane.hidden_plane(self.table, self.network, self.outputs[-2], self.row)

    @property
    def diagram(self) -> diagram.Diagram | None:
        winner = int(self.answers[self.row, 0]) if self.has_winner else None
        return diagram.diagram(self.passes, winner)

    def table_of(self, layer: int, neuron: int) -> Table:
        """One neuron's own truth table: what it is shown, and what it answers."""
        if layer >= len(self.outputs) or neuron >= len(self.network.layers[layer]) or self.problems:
            raise Refusal.of("draft_not_ready")
        labels, inputs, names = self.outputs[layer][:, [neuron]], self.table.inputs, self.table.input_names
        if layer:
            seen, firsts = np.unique(self.outputs[layer - 1], axis=0, return_index=True)
            labels, inputs = labels[firsts], Decimals.from_integers(seen.astype(np.int64), 0)
            names = tuple(diagram.names(self.network.sizes)[layer])
        return Table(inputs, labels, names, (diagram.names(self.network.sizes)[layer + 1][neuron],), ("0", "1"))
