"""The slider of a playback, with the rounds numbered along it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider

from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.painting import CENTRE, plate, write

_EDGE, _TRACK, _NUMBER_WIDTH = 14, 13, 26


class Scrubber(QAbstractSlider):
    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal)
        self._rounds: dict[int, int] = {}  # each one's number, by its stop
        self.setAccessibleName("Place in the fight")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(160, 42)

    def set_rounds(self, stops: Sequence[int], first: int, last_stop: int) -> None:
        self._rounds = {stop: number for number, stop in enumerate(stops, first)}
        self.setRange(0, last_stop)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setValue(round((event.position().x() - _EDGE) / (self.width() - 2 * _EDGE) * self.maximum()))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, now = colors(), self._x_of(self.value())
        with QPainter(self) as painter:
            plate(painter, QRect(_EDGE, _TRACK - 3, self.width() - 2 * _EDGE, 7), palette.sunken, palette.mark, 3)
            plate(painter, QRect(_EDGE, _TRACK - 3, now - _EDGE, 7), palette.accent, radius=3)
            free = 0
            for stop, number in self._rounds.items():
                if (x := self._x_of(stop)) >= free:
                    painter.fillRect(QRect(x, _TRACK + 5, 1, 6), palette.mark)
                    box = QRect(x - _NUMBER_WIDTH // 2, _TRACK + 12, _NUMBER_WIDTH, 15)
                    write(painter, box, str(number), palette.muted, size=11, align=CENTRE)
                    free = x + _NUMBER_WIDTH
            edge = palette.text if self.hasFocus() else palette.surface
            plate(painter, QRect(now - 8, _TRACK - 8, 17, 17), palette.accent, edge, 8)

    def _x_of(self, stop: int) -> int:
        return _EDGE + (self.width() - 2 * _EDGE) * stop // max(self.maximum(), 1)
