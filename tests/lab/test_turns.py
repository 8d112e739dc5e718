from concurrent.futures import Future

import pytest

from webapp.lab.turns import Busy, Places, Turns
from webapp.store.quotas import Visitor

CROWD, STRANGER, STUDENT = Visitor("crowd"), Visitor("stranger"), Visitor("student", is_coursework=True)


class Pool:
    def __init__(self):
        self.turns, self.started = Turns(), {}

    def add(self, visitor, name):
        return self.turns.add(visitor, lambda: self.started.setdefault(name, Future()))

    def finish_all(self):
        while running := [(name, work) for name, work in self.started.items() if not work.done()]:
            [(name, work)] = running
            work.set_result(name)


def test_a_newcomer_does_not_wait_behind_all_of_another_visitors_jobs():
    pool = Pool()
    futures = [pool.add(CROWD, f"c{n}") for n in range(4)] + [pool.add(STRANGER, f"s{n}") for n in range(2)]
    pool.finish_all()
    assert list(pool.started) == ["c0", "s0", "c1", "s1", "c2", "c3"]
    assert [future.result() for future in futures] == ["c0", "c1", "c2", "c3", "s0", "s1"]


def test_newcomers_one_after_another_do_not_keep_a_crowd_waiting_for_ever():
    pool = Pool()
    for name in ("c0", "c1"):
        pool.add(CROWD, name)
    for number in range(3):
        pool.add(Visitor(str(number)), f"n{number}")
        name, work = list(pool.started.items())[-1]
        work.set_result(name)
    assert list(pool.started) == ["c0", "n0", "c1", "n1"]


def test_cancelling_stops_running_work_and_never_starts_waiting_work():
    pool = Pool()
    running, waiting, _ = (pool.add(CROWD, name) for name in "abc")
    assert waiting.cancel() and running.cancel()
    assert list(pool.started) == ["a", "c"] and pool.started["a"].cancelled()


def test_no_visitor_takes_every_place_and_strangers_never_take_those_of_coursework():
    places = Places(8, kept_for_coursework=1)
    give_back = places.take(CROWD, 6)
    with pytest.raises(Busy):
        places.take(CROWD)
    places.take(STRANGER, 2)
    with pytest.raises(Busy):
        places.take(STRANGER)
    places.take(STUDENT)
    give_back()
    places.take(CROWD, 5)
