"""Fitting a combatant's name into a list."""

from PySide6.QtGui import QPainter

from tiltyard.ui.widgets.map.initials import number_in, shorter_names
from tiltyard.ui.widgets.painting import width_of


def fitting_name(painter: QPainter, name: str, width: int, size: int = 13) -> str:
    """Return a name as it fits in bold beside its emblem: whole, or else shortened but with its number."""
    names = [name, *(f"{each} {number_in(name)}".strip() for each in shorter_names(name))]
    return next((each for each in names if width_of(painter, each, bold=True, size=size) <= width), names[-1])
