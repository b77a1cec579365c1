"""Page layout as a stack of strips, each as wide as its column. Breaks fall between strips, so nothing is cut.

All lengths are in points.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPen

INK, MUTED, ACCENT, RULE, WASH = "#1f1b16", "#5f564a", "#8f3a17", "#b9b0a1", "#f5f1e9"
TALLEST_ROW = 160  # columns side by side may break beyond this


@dataclass(frozen=True)
class Strip:
    height: float
    draw: Callable[[QPainter], object] | None = None  # from its own top left; None: a gap
    keep: bool = False  # on the same page as the next
    header: "Strip | None" = None  # repeated above it if it begins a page


def gap(height: float) -> Strip:
    return Strip(height)


def rule(width: float, color: str = RULE, weight: float = 0.4) -> Strip:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(color), weight))
        painter.drawLine(QLineF(0, weight / 2, width, weight / 2))

    return Strip(weight, draw)


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def keep_with_next(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, keep=True) for strip in strips]


def paint(painter: QPainter, strips: Iterable[Strip], x: float = 0, y: float = 0) -> None:
    for strip in strips:
        if strip.draw:
            painter.save()
            painter.translate(x, y)
            strip.draw(painter)
            painter.restore()
        y += strip.height


def joined(strips: Sequence[Strip]) -> Strip:
    """Join strips into one, which is never broken."""
    return Strip(height_of(strips), lambda painter: paint(painter, strips))


def beside(*columns: tuple[float, Sequence[Strip]]) -> list[Strip]:
    """Set columns side by side, each given with its left edge."""

    def row(parts: Sequence[Sequence[Strip]]) -> Strip:
        def draw(painter: QPainter) -> None:
            for (x, _), part in zip(columns, parts, strict=True):
                paint(painter, part, x)

        return Strip(max(map(height_of, parts)), draw)

    pieces = (split(strips, TALLEST_ROW) for _, strips in columns)
    return [row(parts) for parts in zip_longest(*pieces, fillvalue=())]


def split(strips: Sequence[Strip], room: float) -> list[list[Strip]]:
    """Split strips into parts no taller than `room`. A gap is dropped where it would begin any part but the first."""
    parts: list[list[Strip]] = [[]]
    used = 0.0
    for run in _runs(strips, room):
        if parts[-1] and used + height_of(run) > room:
            parts.append([run[0].header] if run[0].header else [])
            used = height_of(parts[-1])
        for strip in run:
            if strip.draw or parts[-1] or len(parts) == 1:
                parts[-1].append(strip)
                used += strip.height
    return [part for part in parts if part]


def _runs(strips: Sequence[Strip], room: float) -> list[list[Strip]]:
    """Group the strips that keep together, as far as they can in `room`."""
    runs: list[list[Strip]] = []
    for strip in strips:
        if runs and runs[-1][-1].keep and height_of(runs[-1]) + strip.height <= room:
            runs[-1].append(strip)
        else:
            runs.append([strip])
    return runs
