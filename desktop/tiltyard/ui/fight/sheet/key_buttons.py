"""A grid of buttons that each show their key. They are kept from sheet to sheet, since making them is slow."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.labels import tooltip
from tiltyard.ui.widgets.painting import CENTRE, cached_pixmap, plate, width_of, wrapped, write

_COLUMNS, _GAP = 3, 3
_SMALL = 11  # the size of a name that takes two lines


class KeyButton(NamedTuple):
    text: str
    key: str
    help: str
    open: bool  # one that is not still takes a click, so that it can say why


_NONE = KeyButton("", "", "", False)  # a gap


class KeyButtons(QWidget):
    """Within one kind of decision a key keeps the place that it first had, and leaves a gap when it is not offered."""

    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[_Button] = []
        self._places: dict[type, dict[str, int]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        for each in range(_COLUMNS):
            self._grid.setColumnStretch(each, 1)

    def show_buttons(self, kind: type, wanted: list[KeyButton]) -> None:
        places, placed = self._places.setdefault(kind, {}), dict[int, KeyButton]()
        for each in wanted:
            name = each.key if each.key and places.get(each.key) not in placed else f"{each.key} {each.text}"
            placed[places.setdefault(name, len(places))] = each
        while len(self._buttons) < len(places):
            made = _Button()
            made.clicked.connect(lambda _=False, made=made: self.pressed.emit(made.shown.text))
            self._grid.addWidget(made, *divmod(len(self._buttons), _COLUMNS))
            self._buttons.append(made)
        reach = max(_COLUMNS, max(placed, default=0) + 1)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < reach)
            button.show_as(placed.get(place, _NONE))

    def hold_down(self, *texts: str) -> None:
        for button in self._buttons:
            if button.held != (held := bool(button.shown.text) and button.shown.text in texts):
                button.held = held
                button.update()


class _Button(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.shown = _NONE
        self.held = False
        self.setEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_as(self, shown: KeyButton) -> None:
        if shown != self.shown:
            self.shown = shown
            self.setEnabled(shown is not _NONE)
            self.setAccessibleName(shown.text)
            self.setAccessibleDescription(f"Key {shown.key}. {shown.help}".strip())
            self.setToolTip(tooltip(shown.help))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(90, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is _NONE:
            return
        state = (self.held or self.isDown(), self.underMouse())
        key, draw = (self.shown._replace(help=""), self.held, state), partial(self._draw, *state)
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
        room, color = box.adjusted(27, 0, -2, 0), palette.text if shown.open else palette.disabled
        if width_of(painter, shown.text) <= room.width():
            write(painter, room, shown.text, color)
            return
        lines = wrapped(shown.text, self.font(), _SMALL, room.width(), 2)
        for place, line in enumerate(lines):
            shift = 6 * (2 * place + 1 - len(lines))
            write(painter, room.translated(0, shift), line, color, size=_SMALL)
