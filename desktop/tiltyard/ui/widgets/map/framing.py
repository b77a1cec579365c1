"""Where a map looks when it follows the action. It is told only of the tokens on show, so it gives nothing away."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from tiltyard.rules.core.space.squares import Square
from tiltyard.ui.widgets.map.geometry import CELL
from tiltyard.ui.widgets.map.grid_layouts import SquareLayout
from tiltyard.ui.widgets.map.models import Token

# How many squares may span the height of the map's pane.
_FEWEST_ROWS, _ACTION_ROWS, _MOST_ROWS = 8, 13, 22
_SLACK = 1.3  # a view is kept until it could be this much closer
_ACTOR_ZOOM = 1.6  # times the widest view, when only whoever acts can be framed


class Viewpoint(NamedTuple):
    middle: QPointF
    zoom: float

    def shows(self, room: QSizeF) -> QRectF:
        box = QRectF(QPointF(), room / self.zoom)
        box.moveCenter(self.middle)
        return box


@dataclass(frozen=True)
class Subjects:
    known: QRectF  # all that there is to show
    action: QRectF  # those who still stand
    melee: QRectF | None  # those who are at grips with a foe, and whoever's turn it is
    actor: QRectF | None  # whoever's turn it is


def subjects_of(
    tokens: Collection[Token], layout: SquareLayout, known: QRectF, also: Iterable[Square] = ()
) -> Subjects:
    """Return what is worth framing. `also` are squares that belong with the turn, such as a path or a target."""
    standing = {square: token.side for token in tokens if not token.fallen for square in token.squares}
    actor = [*also, *(square for token in tokens if token.active for square in token.squares)]
    melee = _near_a_foe(tuple(standing.items()), 1) or _near_a_foe(tuple(standing.items()), 2)  # or a spear's length
    return Subjects(
        known,
        box_around(layout, [*standing, *actor], 1.5) if standing else known,
        box_around(layout, [*melee, *actor], 1.5) if melee else None,
        box_around(layout, actor, 1.5) if actor else None,
    )


@lru_cache(maxsize=8)
def _near_a_foe(standing: tuple[tuple[Square, int], ...], reach: int) -> tuple[Square, ...]:
    """Return those of the squares, each given with its side, that are within so many of another side's."""
    sides, steps = dict(standing), [*product(range(-reach, reach + 1), repeat=2)]
    return tuple(
        (x, y)
        for (x, y), side in standing
        if any(sides.get((x + across, y + down), side) != side for across, down in steps)
    )


def box_around(layout: SquareLayout, squares: Collection[Square], margin: float) -> QRectF:
    """Return the box around some squares, with a margin of so many more."""
    if not squares:
        return QRectF()
    across, down = zip(*squares, strict=True)
    box = layout.cell((min(across), min(down))).united(layout.cell((max(across), max(down))))
    return box.adjusted(-margin * CELL, -margin * CELL, margin * CELL, margin * CELL)


def follow_action(
    subjects: Subjects,
    room: QSizeF,
    before: Viewpoint | None,
    fixed_zoom: float | None = None,
    most_rows: int = _MOST_ROWS,
) -> Viewpoint:
    """Return the view of the action. `before` is kept if it serves, so as not to twitch.

    Until sides meet it is the whole place. Then it is those who stand or, if they are far apart, the melee.
    """
    least, known = fixed_zoom or _zoom_for(most_rows, room), subjects.known
    if not (fixed_zoom or subjects.melee) and _fitting(known, room) >= least:
        return showing(known, room)
    is_close = fixed_zoom or _fitting(subjects.action, room) >= _zoom_for(_ACTION_ROWS, room)
    choices = (subjects.action, subjects.melee) if is_close else (subjects.melee, subjects.action)
    focus = next((box for box in choices if box and _fitting(box, room) >= least), subjects.actor)
    closest = least * _ACTOR_ZOOM if focus is subjects.actor else _zoom_for(_FEWEST_ROWS, room)
    zoom = fixed_zoom or max(least, min(_fitting(focus or subjects.action, room), closest))
    if before and not fixed_zoom and _zoom_for(_ACTION_ROWS, room) <= before.zoom < zoom:
        zoom = before.zoom  # it is close enough, and would only have to draw back at the next turn
    if before and (focus is None or _serves(before, room, focus, zoom)):
        return before
    return _clamped(known, Viewpoint((focus or subjects.action).center(), zoom), room)


def _serves(viewpoint: Viewpoint, room: QSizeF, focus: QRectF, best_zoom: float) -> bool:
    inner = focus.adjusted(1.4 * CELL, 1.4 * CELL, -1.4 * CELL, -1.4 * CELL)
    return viewpoint.zoom * _SLACK >= best_zoom and viewpoint.shows(room).contains(inner)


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
