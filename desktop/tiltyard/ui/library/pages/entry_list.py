"""A search box over a table of entries. The selection is kept as ids, so it outlasts sorting and edits."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, QSize, Qt, Signal
from PySide6.QtGui import QClipboard, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from tiltyard.services.library import Change, Listing
from tiltyard.ui.icons import LIST_ICON
from tiltyard.ui.library.pages.list_model import LastColumn, ListModel
from tiltyard.ui.library.pages.number_cells import NumberCells
from tiltyard.ui.widgets.key_events import ENTER_KEYS, LIST_KEYS, is_key_press
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.search import SearchBox
from tiltyard.ui.widgets.tables import Headings, plain_table, unbroken_runs

Select = QItemSelectionModel.SelectionFlag
MIN_NAME_WIDTH, USUAL_NAME_WIDTH = 140, 178


class EntryList(QWidget):
    selection_changed = Signal()
    searched = Signal()

    def __init__(self, listing: Listing, last_column: LastColumn, name: str, new_button: QWidget) -> None:
        super().__init__()
        self.selected: list[str] = []
        self.model = ListModel(listing, last_column)
        self._name_share = 0.3 if last_column.wide else 0.72 if listing.derived.labels else 0.63
        self._last_column_stays = last_column.wide
        self._min_last_width = 140 if last_column.wide else 80  # long names take the rest of its room
        self._is_restoring = False
        self._place = 0  # the row at which the selection last stood
        self._count = label(role="caption")
        self.search = SearchBox("Search names, tags and notes")
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._search)
        self._headings = Headings(name)
        self.table = self._make_table(name)
        self.footer = row(self._count, None)
        self.box = column(row(self.search, new_button), self.table, self.footer, on=self, margin=(12, 12, 12, 8))
        self._restore_selection()

    def select(self, ids: Sequence[str]) -> None:
        """Select these entries, clearing a search that hides them."""
        if not set(ids) <= {each.id for each in self.model.listing.rows}:
            self.search.clear()
        self.selected = list(ids)
        self._restore_selection()
        self.table.scrollTo(self.table.currentIndex())
        self.selection_changed.emit()

    def refresh(self, change: Change) -> None:
        if self.model.listing.kind not in change.kinds:
            self.model.listing.refresh(change)
            self.table.viewport().update()
            return
        place, scrolled = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        was_in_sight = self.table.viewport().rect().intersects(self.table.visualRect(self.table.currentIndex()))
        with self.model.resetting() as listing:
            listing.refresh(change)
        self._restore_selection()
        self.table.verticalScrollBar().setValue(scrolled)
        name = self.table.currentIndex().siblingAtColumn(0)
        if self.table.sizeHintForIndex(name).width() > self.table.columnWidth(0):
            self._fit_columns()
        if was_in_sight and self.table.currentIndex().row() != place:  # as when a new name sorts it elsewhere
            self.table.scrollTo(self.table.currentIndex())
        self._place = max(place, self.table.currentIndex().row(), 0)

    def narrow_selection(self, ids: Sequence[str]) -> None:
        """Keep only these selected or, with none, select the row that now stands where the selection was."""
        rows = self.model.listing.rows
        self.selected = list(ids) or [each.id for each in rows[min(self._place, len(rows) - 1) :][:1]]
        self._restore_selection()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # What is no search is left to the window's own Paste.
            return event.matches(QKeySequence.StandardKey.Paste) and not _is_a_search(QApplication.clipboard())
        if not is_key_press(event):
            return False
        if event.key() in LIST_KEYS:
            QApplication.sendEvent(self.table, event)
        elif event.key() in ENTER_KEYS:
            self.table.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        else:
            return False
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.model.defer_derived()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_columns()
        lost, current = event.oldSize().height() - event.size().height(), self.table.currentIndex()
        if 0 < self.table.visualRect(current).bottom() - self.table.viewport().height() <= lost:
            self.table.scrollTo(current)  # a notice has taken the room in which it showed

    def _fit_columns(self) -> None:
        header = self._headings
        numbers = range(1, header.count() - 1)
        for section in numbers:
            header.fit(section, max(self._heading_width(section), self.table.sizeHintForColumn(section)))
        spare = self.table.width() - 14 - sum(map(header.sectionSize, numbers))
        last, names, room = header.count() - 1, self.table.sizeHintForColumn(0), spare - self._min_last_width
        crowded = room < min(names, USUAL_NAME_WIDTH) and not self._last_column_stays  # a stub of a tag says nothing
        header.setStretchLastSection(not crowded)
        header.setSectionHidden(last, crowded)
        header.resizeSection(last, header.minimumSectionSize())  # from which it stretches
        width = spare if crowded else min(room, max(int(spare * self._name_share), names))
        header.fit(0, max(MIN_NAME_WIDTH, width))

    def _heading_width(self, section: int) -> int:
        return self.fontMetrics().horizontalAdvance(self.model.headerData(section, Qt.Orientation.Horizontal)) + 18

    def _make_table(self, name: str) -> QTableView:
        table = QTableView()
        table.setHorizontalHeader(self._headings)
        plain_table(table, name)
        table.horizontalHeader().setDefaultSectionSize(40)
        table.setModel(self.model)
        self._headings.ignore_selection()
        numbers = NumberCells(table)
        for section in range(1, self.model.columnCount() - 1):
            table.setItemDelegateForColumn(section, numbers)
        table.setIconSize(QSize(LIST_ICON, LIST_ICON))
        self.model.filled_in.connect(self._fit_columns, Qt.ConnectionType.SingleShotConnection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setResizeContentsPrecision(20)
        header.setStretchLastSection(True)
        header.setMinimumSectionSize(40)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        table.selectionModel().selectionChanged.connect(self._read_selection)
        return table

    def _read_selection(self) -> None:
        if not self._is_restoring:
            rows, ranges = self.model.listing.rows, self.table.selectionModel().selection().toList()
            places = sorted({place for each in ranges for place in range(each.top(), each.bottom() + 1)})
            self.selected = [rows[place].id for place in places]
            self._show_count()
            self.selection_changed.emit()

    def _search(self, query: str) -> None:
        listing = self.model.listing
        self.model.defer_derived()
        self.model.search(query)
        self._place = 0
        self.narrow_selection([listing.rows[place].id for place in listing.places_of(self.selected)])
        self.table.scrollTo(self.table.currentIndex())
        self.searched.emit()

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        if (key := self.model.sort_keys[section]) and self.model.listing.can_sort(key):
            self.model.defer_derived()
            with self.model.resetting() as listing:
                listing.sort(key, order == Qt.SortOrder.DescendingOrder)
            self._restore_selection()
            self.table.scrollToTop()
        else:
            self.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)

    def _restore_selection(self) -> None:
        places = self.model.listing.places_of(self.selected)
        selection, last = QItemSelection(), self.model.columnCount() - 1
        for first, final in unbroken_runs(places):
            selection.select(self.model.index(first, 0), self.model.index(final, last))
        self._is_restoring = True
        self.table.setAutoScroll(False)
        self.table.selectionModel().select(selection, Select.ClearAndSelect)
        if places:
            self.table.selectionModel().setCurrentIndex(self.model.index(places[0], 0), Select.NoUpdate)
        self.table.setAutoScroll(True)
        self._is_restoring = False
        self._show_count()

    def _show_count(self) -> None:
        shown, total = len(self.model.listing.rows), self.model.listing.total
        text = f"{total:,} in all" if shown == total else f"{shown:,} of {total:,}"
        self._count.setText(text + f", {len(self.selected):,} selected" * (len(self.selected) > 1))


def _is_a_search(clipboard: QClipboard) -> bool:
    """Return whether the clipboard holds a few words on one line, and no more than one number."""
    text, copied = clipboard.text().strip(), clipboard.mimeData()
    numbers = sum(word.strip("+-,;.").isdecimal() for word in text.split()[:100])
    return bool(text) and "\n" not in text and numbers < 2 and not (copied and copied.hasUrls())
