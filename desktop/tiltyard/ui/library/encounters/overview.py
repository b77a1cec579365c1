"""An encounter at a glance, beside the list."""

from collections import Counter
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QWidget

from tiltyard.ui.library.encounters.desk import Desk
from tiltyard.ui.widgets.labels import ElidingLabel, label, tooltip
from tiltyard.ui.widgets.layouts import clear, column, row
from tiltyard.ui.widgets.map import MapView, side_icon
from tiltyard.ui.widgets.panels import EmptyState

MOST_SIDES = 5


def company(desk: Desk, side: str) -> str:
    """For example "Kest, Bandit ×3"."""
    names = [each.name for each in desk.rehearsal.entrants.values() if each.side == side]
    counts = Counter(name.rstrip("0123456789").strip() or name for name in names)
    places = sum(row.is_place and row.id not in desk.rehearsal.entrants for row in desk.plan.rows if row.side == side)
    counts["Empty place"] += places
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts.items() if count) or "Nobody yet"


class Overview(QWidget):
    opened = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sides = column(spacing=4)
        self._quote = label(role="muted", wrap=True)
        self._map = MapView(pictures=desk.library.images.get, grid=desk.system.grid)
        self._map.setAccessibleName("Map at a glance")
        self._map.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._map.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._no_map = EmptyState("map", "Played without a map")
        self.setToolTip(tooltip("Double-click to edit"))
        box = column(self._sides, self._quote, self._map, self._no_map, on=self, spacing=10)
        box.setStretch(2, 1)
        box.setStretch(3, 1)

    def refresh(self) -> None:
        desk, board = self._desk, self._desk.plan.board
        clear(self._sides)
        for index, side in enumerate(desk.plan.sides[:MOST_SIDES]):
            mark = QLabel()
            mark.setPixmap(side_icon(index).pixmap(16))
            line = row(mark, ElidingLabel(side.name, "strong"), ElidingLabel(company(desk, side.id)))
            line.setStretch(2, 1)
            self._sides.addLayout(line)
        if len(desk.plan.sides) > MOST_SIDES:
            self._sides.addWidget(label(f"and {len(desk.plan.sides) - MOST_SIDES} more", "muted"))
        words = desk.quote
        self._quote.setText(words)
        self._quote.setVisible(bool(words))
        self._map.setVisible(board is not None)
        self._no_map.setVisible(board is None)
        if board:
            self._map.set_tokens(replace(token, movable=False) for token in desk.tokens())
            self._map.set_board(board)
            self._map.set_gloom(desk.rehearsal.gloom)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()
