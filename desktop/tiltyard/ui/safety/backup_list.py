"""A library's backups, with what the chosen one holds."""

import os
import sys
from datetime import date, datetime
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from tiltyard.rules.core.display.log import join_names
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.services.library import ENCOUNTERS, StoreError
from tiltyard.services.library.backups import Backup, Contents, backups_in, contents_of, latest_good
from tiltyard.ui.icons import icon
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import capital, label
from tiltyard.ui.widgets.layouts import column

_SEARCH_PATH = "LD_LIBRARY_PATH"


def describe_time(moment: datetime) -> str:
    """Return a moment in words, such as "yesterday at 21:04:10"."""
    days = {0: "today", 1: "yesterday"}
    day = days.get((date.today() - moment.date()).days) or f"{moment:%A} {moment.day} {moment:%B %Y}"
    return f"{day} at {moment:%H:%M:%S}"


def folder_button(folder: Path) -> QPushButton:
    return button("Show folder", lambda: _show(folder), role="quiet")


def _show(folder: Path) -> None:
    """Open a folder in the file manager, without the standalone app's shared libraries, which could break it."""
    ours = os.environ.get(_SEARCH_PATH) if getattr(sys, "frozen", False) else None
    if ours:
        os.environ[_SEARCH_PATH] = os.environ.get(f"{_SEARCH_PATH}_ORIG", "")
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
    if ours:
        os.environ[_SEARCH_PATH] = ours


class BackupList(QWidget):
    """The list of backups. Each is checked when it is selected, so `chosen` is never one that would fail."""

    changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.chosen: Backup | None = None
        self.backups: list[Backup] = []
        self._folder = folder
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.ensurePolished()  # or the rows are measured without the theme's padding
        self.table.setAccessibleName("Backups")
        self.table.setHeaderLabels(["Made", "Why", "Size"])
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 140)
        self.details = label(wrap=True)
        column(self.table, self.details, on=self)
        self.table.currentItemChanged.connect(self._inspect)

    def refresh(self) -> None:
        """List them again, and select the latest good one."""
        self.table.clear()
        self.backups, good = backups_in(self._folder), latest_good(self._folder)
        for backup in self.backups:
            made, reason = capital(describe_time(backup.made)), capital(backup.reason.replace("-", " "))
            item = QTreeWidgetItem(self.table, [made, reason, f"{backup.size / 1e6:.1f} MB"])
            if good is None or backup.made > good.made:
                _mark_bad(item)
            elif backup == good:
                self.table.setCurrentItem(item)
        if good is None:
            self.details.setText("None of these can be restored." if self.backups else "There are no backups yet.")
            self.changed.emit()

    def _inspect(self, item: QTreeWidgetItem | None) -> None:
        self.chosen = None
        if item:
            backup = self.backups[self.table.indexOfTopLevelItem(item)]
            try:
                self.details.setText(f"This backup holds {_counted(contents_of(backup.path))}.")
                self.chosen = backup
            except StoreError as error:
                _mark_bad(item)
                self.details.setText(f"It cannot be restored: {str(error).removeprefix(f'{backup.path}: ')}.")
        self.changed.emit()


def _mark_bad(item: QTreeWidgetItem) -> None:
    item.setIcon(1, icon("warning", "danger"))
    item.setText(1, "Unusable")


def _counted(contents: Contents) -> str:
    entries = dict(contents.entries)
    counts = [
        (entries.pop(CREATURES, 0), "creature", "creatures"),
        (entries.pop(ENCOUNTERS, 0), "encounter", "encounters"),
        (contents.fights, "fight", "fights"),
        (sum(entries.values()), "other entry", "other entries"),
    ]
    return join_names([f"{count:,} {one if count == 1 else many}" for count, one, many in counts])
