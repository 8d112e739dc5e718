"""One process's handle on the lab."""

from dataclasses import dataclass
from typing import Self

from webapp.lab.config import Config
from webapp.lab.jobs import Jobs
from webapp.lab.links import Links
from webapp.store.database import Database


@dataclass(frozen=True)
class Lab:
    config: Config
    database: Database
    links: Links
    jobs: Jobs

    @classmethod
    def open(cls, config: Config) -> Self:
        database = Database(config.database_url)
        database.migrate()
        return cls(config, database, Links(database, config.anonymous_bytes), Jobs(config, database))

    def close(self) -> None:
        self.jobs.close()
        self.database.engine.dispose()
