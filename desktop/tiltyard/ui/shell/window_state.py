"""What a window remembers between starts. It is kept in the library, so it travels with it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QSplitter, QWidget

from tiltyard.services.library import Library, StoreError
from tiltyard.ui.widgets.tables import Headings

_TITLE_BAR = QSize(0, 40)


class WindowState:
    def __init__(self, library: Library, name: str) -> None:
        self._settings, self._key = library.settings, f"window.{name}"

    def get(self, key: str) -> Any:
        return self._settings.get(self._key, {}).get(key)

    def keep(self, **values: Any) -> None:
        with suppress(StoreError):  # a full disk should not stop a window from closing
            self._settings.set(self._key, self._settings.get(self._key, {}) | values)

    def restore_window(self, window: QWidget, first_size: tuple[int, int]) -> None:
        if not window.restoreGeometry(_bytes(self.get("geometry"))):
            resize_to_fit(window, *first_size)

    def restore_panes(self, key: str, page: QWidget) -> None:
        """Restore a page's splitters and its tables' sorts and widths, by name, since children change order."""
        kept = (self.get("layouts") or {}).get(key, {})
        for splitter in page.findChildren(QSplitter):
            splitter.restoreState(_bytes(kept.get("panes", {}).get(splitter.objectName())))
        for headings in page.findChildren(Headings):
            if state := kept.get("tables", {}).get(headings.objectName()):
                headings.restore(state)

    def keep_layout(self, window: QWidget, pages: Mapping[str, QWidget]) -> None:
        layouts = (self.get("layouts") or {}) | {key: _layout_of(page) for key, page in pages.items()}
        self.keep(geometry=_text(window.saveGeometry()), layouts=layouts)


def resize_to_fit(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _TITLE_BAR))


def _layout_of(page: QWidget) -> dict[str, Any]:
    return {
        "panes": {each.objectName(): _text(each.saveState()) for each in page.findChildren(QSplitter)},
        "tables": {each.objectName(): each.arrangement() for each in page.findChildren(Headings)},
    }


def _text(state: QByteArray) -> str:
    return bytes(state.data()).hex()


def _bytes(text: str | None) -> QByteArray:
    return QByteArray.fromHex((text or "").encode())
