"""Sharing work among the cores. Results stream from generators: stop reading one, and its work stops."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing import connection
from threading import Event, Lock, Thread
from typing import Any, Self, TypeVar

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.space.pauses import pausing_with
from tiltyard.services.balance.tally import Tally
from tiltyard.services.balance.trials import Trial, play_batch

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 61  # what Windows can wait on
_BATCH_SECONDS = 0.1  # short enough to stream and cancel, long enough that sending it costs nothing
_QUEUED = 3  # batches for each worker, so that none waits for its next

_unwanted = Event()  # set in a worker, once its pool is closed


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MOST_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


class Workers:
    """A pool of processes that start when first needed. With `here`, the calling thread is one of the `jobs`."""

    def __init__(self, jobs: int | None = None, *, here: bool = False) -> None:
        self._here = here
        self._size = min(jobs or cores(), MOST_JOBS) - here
        self._pool: ProcessPoolExecutor | None = None
        self._lock = Lock()
        self._closed = False
        self._listening, self._wanting = multiprocessing.Pipe(duplex=False)  # never written to, but only closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start_early(self) -> None:
        """Start the processes now, so that they load while the work is prepared. Only that work reports a failure."""
        with suppress(TiltyardError), self._pending_work():
            for _ in range(self._size):
                self._submit(int)

    def close(self) -> None:
        """End the processes. They give up what they have begun, since one large fight can take a minute."""
        self._closed = True
        self._wanting.close()
        self._shut_down()

    def simulate(self, trial: Trial, runs: int, seed: int, done: Tally | None = None) -> Generator[Tally]:
        """Play so many runs, yielding the tally so far each time that it grows. `done` has the first of them."""
        tally = done or Tally()
        batches = _Batches(tally.runs, runs, self._size + self._here)
        with self._pending_work() as pending:
            while tally.runs < runs:
                while batches.left and len(pending) < _QUEUED * self._size:
                    pending.add(self._submit(play_batch, trial, seed, batches.take()))
                parts = [play_batch(trial, seed, batches.take())] if self._here and batches.left else []
                over, _ = wait(pending, 0 if parts else None, FIRST_COMPLETED)
                pending -= over
                for part, batches.seconds_a_run in (*parts, *(each.result() for each in over)):
                    tally += part
                yield tally

    def map(self, function: Callable[[T], R], things: Iterable[T]) -> Generator[R]:
        """Yield the function's results in order, working only a little ahead of the reader."""
        waiting = iter(things)
        with self._pending_work() as pending:
            while batch := [self._submit(function, each) for each in islice(waiting, self._size)]:
                pending.update(batch)
                yield from (each.result() for each in batch)
                pending.clear()

    @contextmanager
    def _pending_work(self) -> Iterator[set[Future[Any]]]:
        pending: set[Future[Any]] = set()
        try:
            yield pending
        except (BrokenExecutor, OSError) as error:
            self._shut_down()
            raise TiltyardError("a process that was working out the odds stopped, or could not start") from error
        finally:
            for each in pending:
                each.cancel()

    def _shut_down(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=self._here)

    def _submit(self, function: Callable[..., R], *arguments: object) -> Future[R]:
        with self._lock:
            if self._closed:
                raise TiltyardError("the work was stopped")
            # A forked child would inherit the window's threads and the library's lock.
            self._pool = self._pool or ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), _init_worker, (self._listening,)
            )
            return self._pool.submit(_while_wanted, function, *arguments)


class _Batches:
    """Hands out runs in order, in batches that shrink toward the end, so that every core finishes together."""

    def __init__(self, first: int, runs: int, jobs: int) -> None:
        self.left, self._runs = runs - first, runs
        self.seconds_a_run = _BATCH_SECONDS
        self._jobs = jobs

    def take(self) -> range:
        size = max(1, int(min(_BATCH_SECONDS / max(self.seconds_a_run, 1e-5), self.left / self._jobs / _QUEUED)))
        self.left -= size
        return range(self._runs - self.left - size, self._runs - self.left)


def _init_worker(wanted: Any) -> None:
    """Set up a worker to leave Ctrl+C to its parent, to give up when the pipe closes, and not to outlive its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_follow_parent, args=(wanted,), daemon=True).start()


def _follow_parent(wanted: Any) -> None:
    connection.wait([wanted])
    _unwanted.set()
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _while_wanted(function: Callable[..., R], *arguments: object) -> R:
    _stop_if_unwanted()
    with pausing_with(_stop_if_unwanted):
        return function(*arguments)


def _stop_if_unwanted() -> None:
    if _unwanted.is_set():
        raise TiltyardError("the work was stopped")
