"""What happens to an exception that nothing caught: a plain notice, and the details in a log file."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from tiltyard import __version__
from tiltyard.errors import TiltyardError

LOG_NAME = "errors.log"


@contextmanager
def reporting_errors(report: Callable[[BaseException], None]) -> Iterator[None]:
    """Pass to `report` each exception that escapes a slot. Qt hands those to `sys.excepthook`, and carries on."""
    previous, sys.excepthook = sys.excepthook, lambda kind, error, trace: report(error)
    try:
        yield
    finally:
        sys.excepthook = previous


def explain(error: BaseException, folder: Path) -> str:
    """Return what to tell the GM about an error, and log it unless it is a refusal."""
    if isinstance(error, TiltyardError):
        return str(error)
    details = "".join(traceback.format_exception(error))
    try:
        with (folder / LOG_NAME).open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}, Tiltyard {__version__}\n{details}\n")
        where = f"The details are in {folder / LOG_NAME}."
    except OSError:
        where = f"The details could not be logged: {error!r}."
    return f"Something went wrong, and the last command may not have finished. Your earlier work is saved. {where}"
