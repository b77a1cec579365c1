"""The app's style of table, and headings that remember the widths that the GM has dragged."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
ROW_HEIGHT = 28


def plain_table(table: QTableView, name: str) -> None:
    """Give a table the app's style: whole rows are selected, there is no grid, and Tab leaves it."""
    table.setAccessibleName(name)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
    table.horizontalHeader().setHighlightSections(False)


class Headings(QHeaderView):
    """A table's header, whose sort order and dragged widths the window saves under `name`."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._dragged: dict[int, int] = {}
        self.setObjectName(name)
        self.setSectionsClickable(True)

    def ignore_selection(self) -> None:
        """Part from the table's selection, once it has a model. Qt would ask about each selected row at every paint."""
        self.setSelectionModel(QItemSelectionModel(self.model(), self))

    def fit(self, section: int, width: int) -> None:
        """Resize a section, unless the GM has chosen a width for it."""
        self.resizeSection(section, self._dragged.get(section, width))

    def arrangement(self) -> dict[str, Any]:
        descending = self.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        return {"columns": self.count(), "sort": [self.sortIndicatorSection(), descending], "widths": self._dragged}

    def restore(self, state: dict[str, Any]) -> None:
        if state["columns"] == self.count():
            self._dragged = {int(section): width for section, width in state["widths"].items()}
            for section, width in self._dragged.items():
                self.resizeSection(section, width)
            section, descending = state["sort"]
            self.setSortIndicator(section, Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = [self.sectionSize(section) for section in range(self.count() - self.stretchLastSection())]
        super().mouseMoveEvent(event)
        self._dragged |= {at: self.sectionSize(at) for at, width in enumerate(before) if self.sectionSize(at) != width}


def unbroken_runs(rows: Iterable[int]) -> list[tuple[int, int]]:
    """Return the first and last of each unbroken run of rows. Qt is slow to select thousands of ranges of one row."""
    held = set(rows)
    firsts, lasts = (sorted(each for each in held if each + step not in held) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))
