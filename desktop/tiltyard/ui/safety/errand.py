"""Work for which the windows close, and then open again."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tiltyard.services.progress import Progress

REPAIR = "Repair takes only that from the latest backup that has it, or else resets it, and keeps the damaged file."


class Errand(NamedTuple):
    folder: Path  # of the library to open afterwards
    title: str  # such as "Restoring the backup"
    work: Callable[[Progress], str]  # it returns the notice to show
