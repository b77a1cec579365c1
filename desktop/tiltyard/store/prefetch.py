"""Work that SQLite can do on another core while the app starts."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from tiltyard.store.connections import connect_existing

T = TypeVar("T")


def run_in_thread(work: Callable[..., T], *arguments: object) -> Future[T]:
    """Start `work` on a thread of its own."""
    pool = ThreadPoolExecutor(1, "prefetch")
    outcome = pool.submit(work, *arguments)
    pool.shutdown(wait=False)
    return outcome


def rows_as_json(path: Path, columns: str, source: str, parameters: tuple[str, ...]) -> Any:
    """Return a query's rows as one JSON array, since fetching each would take the GIL from the main thread."""
    with closing(connect_existing(path)) as db:
        query = f"SELECT CAST(json_group_array(json_array({columns})) AS BLOB) FROM {source}"
        return db.execute(query, parameters).fetchone()[0]
