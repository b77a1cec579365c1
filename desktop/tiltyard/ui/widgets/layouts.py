"""Rows, columns, and two layouts that wrap."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tiltyard.ui.theme import set_role

Margin = int | tuple[int, int, int, int]
B = TypeVar("B", bound=QBoxLayout)

WHOLE_ROW = 99


class Stretched(NamedTuple):
    """A part of a row or column that takes the spare room. Several share it by their weights."""

    part: QWidget | QLayout
    weight: int = 1


Part = QWidget | QLayout | Stretched | None  # None is a gap that stretches


def row(*parts: Part, on: QWidget | None = None, margin: Margin = 0, spacing: int = 8) -> QHBoxLayout:
    return _fill(QHBoxLayout(on) if on else QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, on: QWidget | None = None, margin: Margin = 0, spacing: int = 8) -> QVBoxLayout:
    return _fill(QVBoxLayout(on) if on else QVBoxLayout(), parts, margin, spacing)


def _fill(box: B, parts: tuple[Part, ...], margin: Margin, spacing: int) -> B:
    box.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    box.setSpacing(spacing)
    for each in parts:
        part, weight = each if isinstance(each, Stretched) else (each, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, weight)
        else:
            box.addWidget(part, weight)
    return box


def frame(role: str = "card") -> QFrame:
    widget = QFrame()
    set_role(widget, role)
    return widget


def scrolling(content: QWidget, parent: QWidget | None = None) -> QScrollArea:
    """Wrap the content in an area that scrolls up and down. Given its `parent` now, it is not restyled for a move."""
    area = QScrollArea(parent, widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def discard(widget: QWidget) -> None:
    """Remove a widget, safely even from within one of its own signals."""
    widget.hide()
    widget.deleteLater()


def laid_out(layout: QLayout) -> Iterator[QWidget]:
    """Yield the widgets of a layout and of those inside it, in order.

    This does without `itemAt`. PySide keeps its wrapper of such an item after Qt has deleted the item with its widget,
    and hands that wrapper back for whatever Qt next makes at the same address.
    """
    host = layout.parentWidget()
    widgets = [each for each in host.children() if isinstance(each, QWidget)] if host else []
    inner = [each for each in layout.children() if isinstance(each, QLayout)]
    places: dict[int, QWidget | QLayout] = {layout.indexOf(each): each for each in widgets}
    places |= {layout.indexOf(each): each for each in inner}
    for part in (places[place] for place in sorted(places) if place >= 0):
        yield from laid_out(part) if isinstance(part, QLayout) else [part]


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)


class Columns(QWidget):
    """A grid of as many equal columns as fit. Each widget spans some, and wraps to the next row when they run out."""

    arranged = Signal()

    UNIT, GAP = 108, 10
    _HYSTERESIS = 16  # more than a scroll bar takes

    def __init__(self, spacing: int = 6) -> None:
        super().__init__()
        self._spans: dict[QWidget, int] = {}
        self.lines: dict[QWidget, int] = {}  # the row that each stands in
        self._count = 2
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(self.GAP)
        self._grid.setVerticalSpacing(spacing)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)

    @classmethod
    def span_for(cls, pixels: int) -> int:
        """Return how many columns it takes to hold a width."""
        return max(1, -(-(pixels + cls.GAP) // (cls.UNIT + cls.GAP)))

    def arrange(self, spans: dict[QWidget, int]) -> None:
        """Show these widgets, in order, each over so many columns."""
        for widget in self._spans:
            self._grid.removeWidget(widget)
        self._spans, self.lines = spans, {}
        line = place = 0
        for widget, wanted in spans.items():
            span = min(wanted, self._count)
            if place + span > self._count:
                line, place = line + 1, 0
            # The columns share the width equally, whatever their contents would like.
            widget.setSizePolicy(widget.sizePolicy().Policy.Ignored, widget.sizePolicy().verticalPolicy())
            self._grid.addWidget(widget, line, place, 1, span, Qt.AlignmentFlag.AlignTop)
            self.lines[widget] = line
            place += span
        for index in range(max(self._count, self._grid.columnCount())):
            self._grid.setColumnStretch(index, int(index < self._count))
            self._grid.setColumnMinimumWidth(index, int(index < self._count))
        self.arranged.emit()

    def minimumSizeHint(self) -> QSize:
        return QSize(self.UNIT, self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Recount the columns. One is given up late, or it and a scroll bar would come and go for ever."""
        count, most = (
            max(1, (self.width() + slack + self.GAP) // (self.UNIT + self.GAP)) for slack in (0, self._HYSTERESIS)
        )
        if not count <= self._count <= most:
            self._count = count
            self.arrange(self._spans)


class FlowLayout(QLayout):
    """A layout that keeps widgets at their own sizes, and wraps them like words."""

    def __init__(self, parent: QWidget | None = None, spacing: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(spacing)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        places = self._places(QRect(0, 0, width, 0))
        return max((place.bottom() + 1 for _, place in places), default=0) + self.contentsMargins().bottom()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect):
            item.setGeometry(place)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size.grownBy(self.contentsMargins())

    def _places(self, rect: QRect) -> list[tuple[QLayoutItem, QRect]]:
        area = rect.marginsRemoved(self.contentsMargins())
        x, y, tallest = area.x(), area.y(), 0
        places = []
        for item in (each for each in self._items if not each.isEmpty()):
            size = item.sizeHint()
            if x > area.x() and x + size.width() > area.right() + 1:
                x, y, tallest = area.x(), y + tallest + self.spacing(), 0
            places.append((item, QRect(QPoint(x, y), size)))
            x, tallest = x + size.width() + self.spacing(), max(tallest, size.height())
        return places
