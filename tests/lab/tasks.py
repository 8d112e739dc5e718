"""Tasks for the pool, in a module that its children can import."""

import os
import time

from webapp.lab.jobs import large_file_lock
from webapp.learning.messages import Refusal

BEATS = 1000


def refuse(work):
    raise Refusal.of("too_large", "rate", limit=3)


def work_for_a_minute(work, pulse):
    for beat in range(BEATS):
        with pulse.open("a") as file:
            file.write(".")
        work.progress(beat, BEATS)
        time.sleep(0.05)


def process_id(work):
    return os.getpid()


def finds_others_shut_out(work, content):
    try:
        with large_file_lock(work.database).acquire(blocking=False):
            return False
    except TimeoutError:
        return True


def wait_for(work, gate):
    while not gate.exists():
        time.sleep(0.02)
