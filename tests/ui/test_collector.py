import gc
import threading
import weakref
from types import SimpleNamespace

import pytest

from tiltyard.ui import collector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(
    ("passes", "worked", "is_freed"),
    [(1, 0, False), (collector.DUE, 0, True), (collector.DUE, 1, False), (collector.OVERDUE, 1, True)],
)
def test_old_garbage_is_freed_when_the_app_is_idle_or_at_last(qapp, monkeypatch, passes, worked, is_freed):
    monkeypatch.setattr(collector, "time", SimpleNamespace(process_time=iter([0, worked, worked]).__next__))
    left = weakref.ref(ring := Ring())
    gc.collect()
    del ring
    for _ in range(passes):
        gc.collect(1)
    collector.Collector().look()
    assert (left() is None) == is_freed


def test_garbage_that_another_thread_makes_is_freed_only_on_this_one(qtbot):
    """Freeing a Qt object on another thread can deadlock with a `connect` on this one."""
    freed_on = set()

    def litter():
        weakref.finalize(Ring(), lambda: freed_on.add(threading.current_thread()))
        for _ in range(2 * collector.YOUNG):
            Ring()

    gc.enable()  # as it is outside the tests
    try:
        with collector.collecting_between_events():
            qtbot.wait(1)
            (other := threading.Thread(target=litter)).start()
            other.join()
            assert not freed_on
            qtbot.waitUntil(lambda: bool(freed_on))
        assert (freed_on, gc.isenabled()) == ({threading.main_thread()}, True)
    finally:
        gc.disable()
