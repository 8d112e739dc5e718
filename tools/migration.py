"""Draft the next migration from the changes in the models: python -m tools.migration short_name "What it does."."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from webapp.store import schema
from webapp.store.database import Database, sqlite_url


def draft(name: str, description: str) -> None:
    with TemporaryDirectory() as folder:
        database = Database(sqlite_url(Path(folder)))
        schema.migrate(database)
        with database.engine.connect() as connection:
            revision = f"{len(schema.REVISIONS) + 1:04}_{name}"
            command.revision(schema.alembic_config(connection), description, autogenerate=True, rev_id=revision)
        database.close()


if __name__ == "__main__":
    draft(*sys.argv[1:])
