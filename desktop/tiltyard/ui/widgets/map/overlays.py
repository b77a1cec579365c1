"""Drawing what lies over the map for a moment: where one can move, whom one can pick, and what a drag would do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.geometry import across, around, heading
from tiltyard.ui.widgets.map.grids import SquareLayout
from tiltyard.ui.widgets.map.ground import ERASER, Patch, terrain_brush
from tiltyard.ui.widgets.map.map_colors import WHITE, MapColors, pen, tint
from tiltyard.ui.widgets.map.models import Preview, Reach, Token
from tiltyard.ui.widgets.map.tokens import RADIUS, paint_token

HANDLE_RADIUS = 6.5
_HANDLE_DISTANCE = 33


def paint_reach(
    painter: QPainter, grid: SquareLayout, patch: Patch, squares: Mapping[Square, Reach], inks: MapColors, veiled: bool
) -> None:
    """A wash, crossed blades where they Engage, and a diamond behind those at a rear. A picture is `veiled` first."""
    if veiled:
        patch.paint(painter, tint(inks.ground, 0.34), QColor(inks.ground))
    patch.paint(painter, tint(inks.accent, 0.13), tint(inks.accent, 0.75))
    for square, reach in squares.items():
        at = grid.center(square)
        if reach.rear:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(inks.danger))
            painter.drawPolygon([at + heading(facing) * 15 for facing in "nesw"])
        elif reach.engages and veiled:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(inks.ground, 0.85))
            painter.drawEllipse(at, 12, 12)
        if reach.engages or reach.rear:
            _paint_blades(painter, at, 5 if reach.rear else 7, inks.ground if reach.rear else inks.danger)


def _paint_blades(painter: QPainter, at: QPointF, size: float, color: str) -> None:
    painter.setPen(pen(color, 1.8))
    for hand in (size, -size):
        blade = QLineF(-hand, size, hand, -size)
        guard = QLineF(-hand * 0.85, size * 0.15, -hand * 0.15, size * 0.85)
        painter.drawLines([blade.translated(at), guard.translated(at)])


def paint_path(painter: QPainter, grid: SquareLayout, preview: Preview, mover: Token, inks: MapColors) -> None:
    color = inks.danger if preview.refused else inks.accent
    points = [grid.center(square) for square in (mover.square, *preview.path)]
    painter.setPen(pen(inks.ground, 5.5))
    painter.drawPolyline(points)
    painter.setPen(pen(color, 3, (1.5, 2) if preview.refused else ()))
    painter.drawPolyline(points)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    for point in points[1:-1]:
        painter.drawEllipse(point, 3.5, 3.5)


def paint_ghost(painter: QPainter, grid: SquareLayout, token: Token, inks: MapColors) -> None:
    painter.save()
    painter.translate(grid.center(token.square))
    painter.setOpacity(0.72)
    paint_token(painter, replace(token, card=None, active=False, leader=False), inks, grid)
    painter.restore()


def paint_target(painter: QPainter, grid: SquareLayout, square: Square, inks: MapColors) -> None:
    at, radius = grid.center(square), RADIUS + 6
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(inks.ground, 4))
    painter.drawEllipse(at, radius, radius)
    painter.setPen(pen(inks.danger, 2))
    painter.drawEllipse(at, radius, radius)
    for facing in ("ne", "se", "sw", "nw"):
        painter.drawLine(at + heading(facing) * (radius - 2), at + heading(facing) * (radius + 6))


def paint_frame(painter: QPainter, grid: SquareLayout, square: Square, color: str, wash: float, width: float) -> None:
    painter.setPen(pen(color, width))
    painter.setBrush(tint(color, wash))
    grid.draw_frame(painter, square)


def handle_of(grid: SquareLayout, token: Token) -> QPointF:
    return grid.center(token.square) + grid.heading(token.facing) * _HANDLE_DISTANCE


def paint_handle(painter: QPainter, grid: SquareLayout, token: Token, inks: MapColors) -> None:
    at, ahead = handle_of(grid, token), grid.heading(token.facing)
    aside = across(ahead)
    painter.setPen(pen(inks.ground, 1.2))
    painter.setBrush(QColor(inks.accent))
    painter.drawEllipse(around(at, HANDLE_RADIUS))
    painter.setPen(pen(inks.ground if inks.dark else WHITE, 1.3))
    for hand in (aside, -aside):
        painter.drawPolyline([at + hand * 1.6 + ahead * 2.2, at + hand * 3.8, at + hand * 1.6 - ahead * 2.2])


def paint_stroke(painter: QPainter, grid: SquareLayout, brush: str, squares: Sequence[Square], inks: MapColors) -> None:
    fill = tint(inks.ground, 0.85) if brush == ERASER else terrain_brush(painter, brush, inks)
    Patch(squares, grid).paint(painter, fill, QColor(inks.accent))


def paint_band(painter: QPainter, band: QRectF, inks: MapColors) -> None:
    painter.setPen(pen(inks.accent, 1 / painter.worldTransform().m11()))
    painter.setBrush(tint(inks.accent, 0.12))
    painter.drawRect(band)
