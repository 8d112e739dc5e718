"""From a file to a preview, and from the preview to a run. A data set of the gallery is a file that is always there."""

from dataclasses import dataclass, replace

from webapp.lab import runs
from webapp.lab.jobs import Work
from webapp.lab.lab import Lab
from webapp.lab.links import NotFound
from webapp.learning.messages import Refusal
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.store import uploads as rows
from webapp.store.database import Database
from webapp.tables import names, sizes
from webapp.tables.decoding import decode
from webapp.tables.gallery import DataSet, text_of
from webapp.tables.grid import is_workbook
from webapp.tables.options import ReadOptions
from webapp.tables.preview import Preview, make_preview
from webapp.tables.reading import is_quick, read_table

EDITABLE_BYTES = 100_000  # of text that the preview offers to mend in place
KEPT_HOURS = int(rows.KEPT_FOR.total_seconds() // 3600)

_GALLERY = {data_set.value: data_set for data_set in DataSet}


@dataclass(frozen=True)
class Upload:
    id: str
    name: str  # empty for pasted text
    content: bytes | None  # None when it is large: only the pool then loads it

    @property
    def text(self) -> str | None:
        if self.content is None or is_workbook(self.content):
            return None
        try:
            return decode(self.content)[0]
        except Refusal:
            return None


def keep(lab: Lab, name: str, content: bytes) -> str:
    sizes.check_file(len(content))
    if not content.strip():
        raise Refusal.of("table_empty")
    lab.links.require_disk(len(content))
    return rows.add(lab.database, names.tidy(name.replace("\x00", "")), content)


def find(database: Database, upload_id: str, most_bytes: int | None = EDITABLE_BYTES) -> Upload:
    if data_set := _GALLERY.get(upload_id):
        return Upload(upload_id, f"{data_set}.csv", text_of(data_set).encode())
    if found := rows.get(database, upload_id, most_bytes):
        return Upload(upload_id, *found)
    raise NotFound.of("upload_gone")


def preview(lab: Lab, upload: Upload, options: ReadOptions) -> Preview:
    if upload.content is not None and is_quick(upload.content):
        return make_preview(upload.content, options)
    return lab.jobs.wait(_preview, upload.id, options)


def train(lab: Lab, upload: Upload, options: ReadOptions) -> str | runs.Task:
    """From the default settings, which the run's own page then changes."""
    if upload.content and is_quick(upload.content):
        return runs.from_table(lab, _table(upload.id, upload.content, options), Settings(), upload.id)
    return runs.Task(_train, (upload.id, options))


def _table(upload_id: str, content: bytes, options: ReadOptions) -> Table:
    table = read_table(content, options)
    return replace(table, notes=(_GALLERY[upload_id].credit, *table.notes)) if upload_id in _GALLERY else table


def _content(work: Work, upload_id: str) -> bytes:
    content = find(work.database, upload_id, None).content or b""
    work.make_room_for(len(content))
    return content


def _preview(work: Work, upload_id: str, options: ReadOptions) -> Preview:
    return make_preview(_content(work, upload_id), options)


def _train(work: Work, upload_id: str, options: ReadOptions) -> str:
    return runs.train_table(work, _table(upload_id, _content(work, upload_id), options), Settings(), upload_id)
