"""One process's handle on the lab."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from webapp.lab.config import Config
from webapp.lab.jobs import Jobs
from webapp.lab.links import Links
from webapp.store import jobs, quotas, schema, uploads
from webapp.store.database import Database
from webapp.store.quotas import Visitor


@dataclass(frozen=True)
class Lab:
    config: Config
    database: Database
    links: Links
    jobs: Jobs

    @classmethod
    def open(cls, config: Config, visitor: Callable[[], Visitor] = Visitor) -> Self:
        """`visitor` says who is asking at this moment, for the quotas."""
        database = Database(config.database_url)
        schema.migrate(database)
        return cls(config, database, Links(database, config.anonymous_bytes, visitor), Jobs(config, database, visitor))

    def sweep(self) -> None:
        """Erase what has expired. Links never do."""
        uploads.forget_expired(self.database)
        with self.database.transaction() as connection:
            jobs.forget_old(connection)
            quotas.forget_past_days(connection)
        self.database.erase_log()

    def close(self) -> None:
        self.jobs.close()
        self.database.close()
