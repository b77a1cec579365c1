"""Opening the window from the command line."""

from pathlib import Path


def open_window(folder: Path | str | None, file: Path | None = None) -> int:
    """Show the library window, and return the exit status."""
    from tiltyard.ui.startup import run  # the other commands work without Qt

    return run(folder, file)
