"""A short list with two lines to a row: a name, and its numbers beneath."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from tiltyard.ui.theme import colors, set_role
from tiltyard.ui.widgets.painting import RIGHT, Items, plate, write
from tiltyard.ui.widgets.tables import Index

_ROW = 38


class Line(NamedTuple):
    name: str
    facts: str
    value: Any
    aside: str = ""  # at the right of the name


class _Lines(Items[Line]):
    def spoken(self, item: Line) -> str:
        return ", ".join(filter(None, (item.name, item.aside, item.facts)))

    def explained(self, item: Line) -> str:
        return f"{item.name}\n{item.facts}".strip()


class PickList(QListView):
    """It is as tall as its rows, up to `most` of them."""

    changed = Signal()  # another row is current

    def __init__(self, name: str, most: int) -> None:
        super().__init__(uniformItemSizes=True)
        self._lines, self._most = _Lines(), most
        self.setModel(self._lines)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_role(self, "bare")

    @property
    def lines(self) -> Sequence[Line]:
        return self._lines.items

    @property
    def current(self) -> Line | None:
        return self.lines[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_lines(self, lines: Sequence[Line], current: int = -1) -> None:
        """Replace the rows, and emit `changed` once."""
        self.blockSignals(True)
        self._lines.show(lines)
        self.setFixedHeight(_ROW * min(len(lines), self._most) + 2 * self.frameWidth())
        self.setCurrentIndex(self._lines.index(current))
        self.blockSignals(False)
        self.changed.emit()

    def currentChanged(self, current: QModelIndex | Index, previous: QModelIndex | Index) -> None:
        super().currentChanged(current, previous)
        self.changed.emit()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: PickList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, palette, box = self._view.lines[index.row()], colors(), option.rect.adjusted(8, 2, -8, -2)
        painter.save()
        if index == self._view.currentIndex():
            plate(painter, option.rect, palette.selection, palette.mark, radius=5)
        top = box.adjusted(0, 0, 0, -16 * bool(line.facts))
        aside = top.adjusted(top.width() // 2, 0, 0, 0)
        taken = write(painter, aside, line.aside, palette.muted, size=12, align=RIGHT)
        write(painter, top.adjusted(0, 0, -taken - 6, 0), line.name, palette.text, bold=True)
        write(painter, box.adjusted(0, 17, 0, 0), line.facts, palette.muted, size=12)
        painter.restore()
