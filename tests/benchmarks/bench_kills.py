"""Kill the server 50 times under load. It must keep every link and submission that it acknowledged."""

import os
import tempfile

from tests.benchmarks.timing import print_table
from tests.kills import Ordeal
from tests.server import Server
from webapp.store.database import sqlite_url

KILLS = int(os.environ.get("KILLS", 50))


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=2) as server:
        ordeal = Ordeal(server, sqlite_url(server.folder / "data"))
        for _ in range(KILLS):
            ordeal.kill_once()
        links, submissions = ordeal.lost()
    print_table(
        ["Kills", "Writers cut off", "Links acknowledged", "Lost", "Submissions acknowledged", "Lost or doubled"],
        [(KILLS, len(ordeal.cut_off), len(ordeal.links), len(links), len(ordeal.submissions), len(submissions))],
    )
    assert not links and not submissions
