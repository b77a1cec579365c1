"""Drawing height: higher ground is lighter, and a step or a ledge has a face and casts a shadow."""

from collections.abc import Iterable, Mapping, Set
from math import tanh

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from tiltyard.rules.core.space.board import HIGHEST_STEP, Board
from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.geometry import perpendicular, unit
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.map_colors import AWAY_FROM_SUN, SHADOW, tint
from tiltyard.ui.widgets.map.scenery.shapes import INK, polygon, strokes

_FACE = 10  # the width of a ledge's face
_LONGEST_SHADOW = 44


def shade_of(feet: int) -> QColor:
    """Return the wash that lies over ground of a height."""
    return tint("#fffbe8", 0.45 * tanh(feet / 16)) if feet > 0 else tint("#10141c", 0.6 * tanh(-feet / 22))


def paint_relief(
    painter: QPainter, cells: Iterable[Square], heights: Mapping[Square, int], stairs: Set[Square], board: Board,
    layout: SquareLayout,
) -> None:  # fmt: skip
    """Draw the heights of some squares. There is no ledge at the map's edge, or where stairs join two heights."""
    levels: dict[int, set[Square]] = {}
    drops: list[tuple[QLineF, int]] = []
    for square in filter(heights.__contains__, cells):
        levels.setdefault(feet := heights[square], set()).add(square)
        for beyond, side in layout.sides(square):
            drop = feet - heights.get(beyond, 0)
            if drop and board.holds(beyond) and square not in stairs and beyond not in stairs:
                if drop > 0:
                    drops.append((side, drop))
                elif beyond not in heights:
                    drops.append((QLineF(side.p2(), side.p1()), -drop))
    for feet, squares in levels.items():
        shape = QPainterPath()
        for loop in layout.outlines(squares):
            shape.addPath(polygon(loop))
        painter.fillPath(shape, shade_of(feet))
    _paint_drops(painter, drops)


def _paint_drops(painter: QPainter, drops: list[tuple[QLineF, int]]) -> None:
    """Draw sides that have the higher ground on their right."""
    shadows, faces = QPainterPath(), QPainterPath()
    hachures, lips = [], []
    for side, feet in drops:
        start, end = side.p1(), side.p2()
        out = -perpendicular(unit(end - start))
        if QPointF.dotProduct(out, AWAY_FROM_SUN) > 0:
            cast = AWAY_FROM_SUN * min(3 + feet * 3, _LONGEST_SHADOW)
            shadows.addPath(polygon([start, end, end + cast, start + cast]))
        face = out * (_FACE if feet > HIGHEST_STEP else 2.5)
        faces.addPath(polygon([start, end, end + face, start + face]))
        lips.append(side.translated(-out * 1.4))
        if feet > HIGHEST_STEP:
            hachures += [QLineF(at, at + face) for at in (side.pointAt((mark + 0.5) / 6) for mark in range(6))]
    for shape, color in ((shadows, SHADOW), (faces, tint("#5c5346", 0.8))):
        shape.setFillRule(Qt.FillRule.WindingFill)
        painter.fillPath(shape, color)
    strokes(painter, hachures, tint(INK, 0.75), 1.1)
    strokes(painter, lips, tint("#ffffff", 0.6), 1.6)
    strokes(painter, [side for side, _ in drops], INK, 1.3)
