"""Progress, and a way to cancel, for work that turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PySide6.QtWidgets import QWidget

from tiltyard.services.progress import Progress
from tiltyard.ui.widgets.layouts import discard

PATIENCE = 0.1  # seconds of work before anything is shown


@contextmanager
def showing_progress(
    parent: QWidget | None, title: str, began: float | None = None, patience: float = 1
) -> Iterator[Progress]:
    """Yield a progress callback that shows a dialog if the work is long. Cancelling skips the rest of the block.

    `patience` is a share of the usual. Work needs less of it if a long step that cannot report comes after a short one.
    """
    from tiltyard.ui.shell.progress_box import Cancelled, ProgressBox  # the start needs no dialog

    box = ProgressBox(parent, title, (began or time.monotonic()) + PATIENCE * patience)
    try:
        with suppress(Cancelled):
            yield box.report
    finally:
        discard(box)
