"""Pauses in long work that is given no `Progress`: indexing a vast map, or simulating. No result depends on them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)


def pause() -> None:
    """Let whoever is waiting show progress, or cancel by raising. No cache may be half changed meanwhile."""
    _on_pause.get()()


@contextmanager
def pausing_with(on_pause: Callable[[], None]) -> Iterator[None]:
    token = _on_pause.set(on_pause)
    try:
        yield
    finally:
        _on_pause.reset(token)
