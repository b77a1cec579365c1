"""A few words beside a square of the map, where they hide no token."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QWidget

from tiltyard.ui.widgets.labels import Label
from tiltyard.ui.widgets.map.map_colors import MapColors

_EDGE = 4  # pixels
_RINGS = 6


class Caption(Label):
    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport)
        self._viewport = viewport
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def set_message(self, text: str, warning: bool, colors: MapColors) -> None:
        """Set the text and its colors, wrapping it if the viewport is too narrow."""
        style = f"color: {colors.ground}; background: {colors.danger if warning else colors.text};"
        if not self.styleSheet().startswith(style):
            self.setStyleSheet(style + "padding: 3px 8px; border-radius: 6px;")
        self.setWordWrap(False)
        self.setText(text)
        self.adjustSize()
        if self.width() > (room := self._viewport.width() - 2 * _EDGE):
            self.setWordWrap(True)
            self.resize(room, self.heightForWidth(room))

    def show_beside(self, end: QRect, tokens: Sequence[QRect], path: Sequence[QRect]) -> None:
        """Show the caption as near to `end` as it can be while hiding no token and, if possible, none of the path."""
        best = None
        for ring in range(_RINGS):
            for box in self._candidates(end, _EDGE + ring * max(end.width(), self.height())):
                overlaps = sum(map(box.intersects, (end, *tokens))), sum(map(box.intersects, path))
                if best is None or overlaps < best:
                    best = overlaps
                    self.move(box.topLeft())
            if best == (0, 0):
                break
        self.show()

    def _candidates(self, end: QRect, gap: int) -> list[QRect]:
        width, height, room = self.width(), self.height(), self._viewport.rect()
        above, level, below = end.top() - gap - height, end.center().y() - height // 2, end.bottom() + gap
        before, middle, after = end.left() - gap - width, end.center().x() - width // 2, end.right() + gap
        corners = [(middle, above), (middle, below), (after, level), (before, level)]
        corners += [(x, y) for x in (end.left(), end.right() - width, after, before) for y in (above, below)]
        right, bottom = room.width() - width - _EDGE, room.height() - height - _EDGE
        return [QRect(QPoint(max(_EDGE, min(x, right)), max(_EDGE, min(y, bottom))), self.size()) for x, y in corners]
