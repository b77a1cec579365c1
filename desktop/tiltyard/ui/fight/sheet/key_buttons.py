"""A grid of buttons that each show their key. They are kept from sheet to sheet, since making them is slow."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.labels import tooltip
from tiltyard.ui.widgets.painting import CENTRE, cached_pixmap, plate, write

_COLUMNS = 3
_TEXT_ROOM = 84  # in a button of three to a row
_MOST_WIDE = 10  # more buttons than this, two to a row, would crowd out the log


class KeyButton(NamedTuple):
    text: str
    key: str
    help: str
    open: bool  # one that is not still takes a click, so that it can say why


class KeyButtons(QWidget):
    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[_Button] = []
        self._layout = (0, 0)  # columns, and buttons
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_buttons(self, wanted: list[KeyButton]) -> None:
        while len(self._buttons) < len(wanted):
            made = _Button()
            made.clicked.connect(lambda _=False, made=made: self.pressed.emit(made.shown.text))
            self._buttons.append(made)
        clipped = any(self.fontMetrics().horizontalAdvance(each.text) > _TEXT_ROOM for each in wanted)
        layout = (_COLUMNS - (clipped and len(wanted) <= _MOST_WIDE), len(self._buttons))
        if layout != self._layout:
            self._layout = layout
            for place, button in enumerate(self._buttons):
                self._grid.removeWidget(button)
                self._grid.addWidget(button, *divmod(place, layout[0]))
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(wanted))
            if place < len(wanted):
                button.show_as(wanted[place])

    def hold_down(self, text: str) -> None:
        for button in self._buttons:
            button.held = button.shown.text == text
            button.update()


class _Button(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.shown = KeyButton("", "", "", True)
        self.held = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_as(self, shown: KeyButton) -> None:
        if shown != self.shown:
            self.shown = shown
            self.setAccessibleName(shown.text)
            self.setAccessibleDescription(f"Key {shown.key}. {shown.help}".strip())
            self.setToolTip(tooltip(shown.help))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(90, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        state = (self.held or self.isDown(), self.underMouse())
        key, draw = f"key {self.shown} {self.held} {state}", partial(self._draw, *state)
        picture = cached_pixmap(key, self.size(), self.devicePixelRatioF(), draw, "surface")
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)

    def _draw(self, down: bool, hovered: bool, painter: QPainter) -> None:
        palette, shown, box = colors(), self.shown, self.rect()
        fill = palette.selection if down else palette.hover if hovered else palette.surface
        edge = palette.accent if self.held else palette.outline
        plate(painter, box, fill if shown.open else palette.window, edge if shown.open else palette.border)
        cap = QRect(5, box.center().y() - 8, 17, 18)
        plate(painter, cap, palette.sunken, radius=4)
        write(
            painter, cap, shown.key, palette.muted if shown.open else palette.disabled, bold=True, size=11, align=CENTRE
        )
        write(painter, box.adjusted(27, 0, -2, 0), shown.text, palette.text if shown.open else palette.disabled)
