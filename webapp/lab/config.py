"""How a server is set up. It comes from the environment, which is how it reaches the worker processes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from webapp.store.database import sqlite_url

THREADS = 8  # in each worker


@dataclass(frozen=True)
class Config:
    database_url: str
    anonymous_bytes: int = 2_000_000_000

    @classmethod
    def from_environment(cls) -> Self:
        folder = Path(os.environ.get("PERCEPTRON_LAB_DATA") or user_data_path("perceptron-lab", appauthor=False))
        megabytes = os.environ.get("PERCEPTRON_LAB_STORAGE_MB")
        return cls(
            database_url=os.environ.get("DATABASE_URL") or sqlite_url(folder),
            anonymous_bytes=int(megabytes) * 1_000_000 if megabytes else cls.anonymous_bytes,
        )
