"""Where the players' map looks. It is told only of what they can see, so its moves give nothing away."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout

# How many squares may span the height of the map's pane.
_FEWEST_ROWS, _ACTION_ROWS, _MOST_ROWS = 9, 13, 22


class Viewpoint(NamedTuple):
    middle: QPointF
    zoom: float

    def shows(self, room: QSizeF) -> QRectF:
        box = QRectF(QPointF(), room / self.zoom)
        box.moveCenter(self.middle)
        return box


@dataclass(frozen=True)
class Subjects:
    known: QRectF  # all that the players have been shown
    action: QRectF  # those who still stand
    actor: QRectF | None  # whoever's turn it is


def follow_action(subjects: Subjects, room: QSizeF, before: Viewpoint | None, fixed_zoom: float | None) -> Viewpoint:
    """Return the widest view that is large enough to read. `before` is kept if it serves, so as not to twitch."""
    least = fixed_zoom or _zoom_for(_MOST_ROWS, room)
    if not fixed_zoom and _fitting(subjects.known, room) >= least:
        return showing(subjects.known, room)
    focus = subjects.action if _fitting(subjects.action, room) >= least else subjects.actor
    if before and (focus is None or before.shows(room).contains(focus.adjusted(CELL, CELL, -CELL, -CELL))):
        return before
    if fixed_zoom and _fitting(subjects.known, room) >= least:
        return Viewpoint(subjects.known.center(), fixed_zoom)
    zoom = fixed_zoom or max(least, min(_fitting(subjects.action, room), _zoom_for(_ACTION_ROWS, room)))
    return _clamped(subjects.known, Viewpoint((focus or subjects.action).center(), zoom), room)


def showing(box: QRectF, room: QSizeF) -> Viewpoint:
    return Viewpoint(box.center(), min(_fitting(box, room), _zoom_for(_FEWEST_ROWS, room)))


def snap_to_squares(viewpoint: Viewpoint, grid: SquareLayout) -> Viewpoint:
    """Snap a viewpoint to whole squares, so that miniatures still stand on squares after a pan."""
    x, y = round(viewpoint.middle.x() / CELL) * CELL, round(viewpoint.middle.y() / grid.repeat) * grid.repeat
    return viewpoint._replace(middle=QPointF(x, y))


def _clamped(known: QRectF, viewpoint: Viewpoint, room: QSizeF) -> Viewpoint:
    """Shift a viewpoint so that no room is wasted beyond the edge of what is known."""
    spare, off = (known.size() - room / viewpoint.zoom) / 2, viewpoint.middle - known.center()
    x, y = (
        min(max(by, -most), most) for by, most in ((off.x(), max(spare.width(), 0)), (off.y(), max(spare.height(), 0)))
    )
    return viewpoint._replace(middle=known.center() + QPointF(x, y))


def _fitting(box: QRectF, room: QSizeF) -> float:
    return min(room.width() / box.width(), room.height() / box.height())


def _zoom_for(rows: int, room: QSizeF) -> float:
    return room.height() / (rows * CELL)
