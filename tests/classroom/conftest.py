from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.classroom.school import School


@pytest.fixture
def school(lab, new_client):
    return School(lab, new_client)


@pytest.fixture
def at_once():
    """Starts the calls together, each in a thread, and gives their results."""

    def run(*calls):
        barrier = Barrier(len(calls))

        def when_all_are_ready(call):
            barrier.wait()
            return call()

        with ThreadPoolExecutor(len(calls)) as threads:
            return list(threads.map(when_all_are_ready, calls))

    return run
