"""Passing a file to the window that already has a library open, by a note in the library's folder."""

import os
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

TIMEOUT_SECONDS = 4.0
_SUFFIX = ".to-open"
_POLL_SECONDS = 0.05


def hand_over(folder: Path, file: Path, patience: float = TIMEOUT_SECONDS) -> bool:
    """Offer a file to the open window, and return whether it was taken. A command that holds the library takes none."""
    draft = folder / f"{uuid4().hex}.tmp"
    note, deadline = draft.with_suffix(_SUFFIX), time.monotonic() + patience
    try:
        draft.write_bytes(os.fsencode(file.absolute()))
        draft.rename(note)  # so that it is never read half written
        while note.exists() and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        note.unlink()
    except FileNotFoundError:
        return folder.is_dir()
    except OSError:
        with suppress(OSError):
            draft.unlink()
    return False


def collect(folder: Path) -> list[Path]:
    """Return the files that have been handed over since the last call."""
    files = []
    with suppress(OSError):
        for note in folder.glob(f"*{_SUFFIX}"):
            name = os.fsdecode(note.read_bytes())
            note.unlink()
            files.append(Path(name))
    return files
