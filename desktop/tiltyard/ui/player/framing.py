"""Where the players' map looks. It is told only of what they can see, so its moves give nothing away."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grids import SquareLayout

# How many squares may span the height of the map's pane.
_FEWEST_ROWS, _ACTION_ROWS, _MOST_ROWS = 9, 13, 22


class Shot(NamedTuple):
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


def on_the_action(subjects: Subjects, room: QSizeF, before: Shot | None, fixed_zoom: float | None) -> Shot:
    """The most that can be shown large enough to read. A shot that still serves is kept, so the map does not twitch."""
    least = fixed_zoom or _zoom_for(_MOST_ROWS, room)
    if not fixed_zoom and _fitting(subjects.known, room) >= least:
        return showing(subjects.known, room)
    focus = subjects.action if _fitting(subjects.action, room) >= least else subjects.actor
    if before and (focus is None or before.shows(room).contains(focus.adjusted(CELL, CELL, -CELL, -CELL))):
        return before
    if fixed_zoom and _fitting(subjects.known, room) >= least:
        return Shot(subjects.known.center(), fixed_zoom)
    zoom = fixed_zoom or max(least, min(_fitting(subjects.action, room), _zoom_for(_ACTION_ROWS, room)))
    return _kept_on(subjects.known, Shot((focus or subjects.action).center(), zoom), room)


def showing(box: QRectF, room: QSizeF) -> Shot:
    return Shot(box.center(), min(_fitting(box, room), _zoom_for(_FEWEST_ROWS, room)))


def by_whole_squares(shot: Shot, grid: SquareLayout) -> Shot:
    """So that, after any pan, miniatures still stand on squares."""
    x, y = round(shot.middle.x() / CELL) * CELL, round(shot.middle.y() / grid.repeat) * grid.repeat
    return shot._replace(middle=QPointF(x, y))


def _kept_on(known: QRectF, shot: Shot, room: QSizeF) -> Shot:
    """No room is wasted beyond the edge of what is known."""
    spare, off = (known.size() - room / shot.zoom) / 2, shot.middle - known.center()
    x, y = (
        min(max(by, -most), most) for by, most in ((off.x(), max(spare.width(), 0)), (off.y(), max(spare.height(), 0)))
    )
    return shot._replace(middle=known.center() + QPointF(x, y))


def _fitting(box: QRectF, room: QSizeF) -> float:
    return min(room.width() / box.width(), room.height() / box.height())


def _zoom_for(rows: int, room: QSizeF) -> float:
    return room.height() / (rows * CELL)
