"""Save and open what a link points to."""

from collections.abc import Callable
from copy import copy
from typing import Self, TypeVar

from webapp.lab.built_in import GATES, built_in_run
from webapp.lab.cache import Cache
from webapp.learning.messages import Refusal
from webapp.learning.run import Run
from webapp.learning.table import Table
from webapp.store import findings, quotas
from webapp.store import links as rows
from webapp.store.database import Database
from webapp.store.links import Kind
from webapp.store.packing import Packed, pack_run, pack_table, unpack_run, unpack_table
from webapp.store.quotas import Visitor

T = TypeVar("T")

_CACHED_BYTES = 64_000_000


class NotFound(Refusal):
    pass


def _found(value: T | None) -> T:
    if value is None:
        raise NotFound.of("no_such_link")
    return value


def _table_bytes(table: Table) -> int:
    """In memory, with the extended and float copies that a replay makes."""
    return 4_000 + 2 * table.inputs.limbs.nbytes + 16 * len(table) * (table.inputs.columns + 4)


def _run_bytes(run: Run) -> int:
    return _table_bytes(run.experiment.source) + run.checkpoints.nbytes + 3 * run.timeline.lows.nbytes + 8_000


class Links:
    def __init__(self, database: Database, anonymous_bytes: int, visitor: Callable[[], Visitor] = Visitor) -> None:
        self.database, self._cap, self._visitor = database, anonymous_bytes, visitor
        self._tables: Cache[Table] = Cache(_CACHED_BYTES, _table_bytes)
        self._runs: Cache[Run] = Cache(_CACHED_BYTES, _run_bytes)

    def on_behalf_of(self, visitor: Visitor) -> Self:
        """The same links and caches, for work that has left its request."""
        links = copy(self)
        links._visitor = lambda: visitor
        return links

    def save(self, kind: Kind, content: Packed, table: Table) -> str:
        """Returns the new link's ID. It is charged to the visitor who is asking."""
        return rows.save(self.database, kind, content, pack_table(table), self._visitor(), self._cap)

    def require_disk(self, size: int) -> None:
        quotas.require_disk(self.database, self._visitor(), size)

    def save_run(self, run: Run, upload_id: str | None = None) -> str:
        """Deleting the link will delete that upload too, if it is still waiting."""
        packed, origin = pack_run(run), {rows.UPLOAD: upload_id} if upload_id else {}
        return self.save(Kind.RUN, Packed(packed.facts | origin, packed.arrays), run.experiment.source)

    def kind_of(self, link_id: str) -> Kind | None:
        """Always asks the database, since another process may have deleted what this one has cached."""
        return Kind.RUN if link_id in GATES else rows.kind_of(self.database, link_id)

    def require(self, kind: Kind, link_id: str) -> None:
        if self.kind_of(link_id) is not kind:
            raise NotFound.of("no_such_link")

    def load(self, link_id: str, kind: Kind) -> tuple[Packed, Table]:
        content, table_id = _found(rows.load(self.database, kind, link_id))
        table = self._tables.get(table_id, lambda: unpack_table(_found(rows.load_table(self.database, table_id))))
        return content, table

    def open_run(self, run_id: str) -> Run:
        if run_id in self._runs:
            self.require(Kind.RUN, run_id)
        return self.known_run(run_id)

    def known_run(self, run_id: str) -> Run:
        """For a link that was checked a moment ago: a cached run is given without asking whether it was deleted."""
        if run_id in GATES:
            return built_in_run(run_id)
        return self._runs.get(run_id, lambda: unpack_run(*self.load(run_id, Kind.RUN)))

    def delete(self, link_id: str) -> None:
        with self.database.transaction() as connection:
            if not (created_at := rows.remove(connection, link_id)):
                raise NotFound.of("no_such_link")
            findings.forget_since(connection, created_at)  # a verdict may quote the table
        self.database.erase_log()
