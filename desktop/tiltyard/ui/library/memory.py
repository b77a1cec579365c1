"""What the window remembers between starts. It is kept in the library, so it travels with it."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from tiltyard.services.library import Library, StoreError

SETTING = "window.library"
FIRST_WIDTH, FIRST_HEIGHT = 1366, 800


class Memory:
    def __init__(self, library: Library, setting: str = SETTING) -> None:
        self._library, self._setting = library, setting
        self._kept: dict[str, Any] = library.settings.get(setting, {})

    def get(self, key: str) -> Any:
        return self._kept.get(key)

    def keep(self, **values: Any) -> None:
        self._kept |= values
        with suppress(StoreError):  # a full disk should not stop the window from closing
            self._library.settings.set(self._setting, self._kept)

    def restore_window(self, window: QWidget) -> None:
        if not window.restoreGeometry(_bytes(self.get("geometry"))):
            room = window.screen().availableGeometry()
            window.resize(min(FIRST_WIDTH, room.width()), min(FIRST_HEIGHT, room.height() - 30))

    def restore_panes(self, key: str, page: QWidget) -> None:
        for splitter, state in zip(page.findChildren(QSplitter), (self.get("panes") or {}).get(key, []), strict=False):
            splitter.restoreState(_bytes(state))

    def keep_layout(self, window: QWidget, pages: dict[str, QWidget]) -> None:
        panes = {key: [_text(each.saveState()) for each in page.findChildren(QSplitter)] for key, page in pages.items()}
        self.keep(geometry=_text(window.saveGeometry()), panes=(self.get("panes") or {}) | panes)


def _text(state: QByteArray) -> str:
    return bytes(state.data()).hex()


def _bytes(text: str | None) -> QByteArray:
    return QByteArray.fromHex((text or "").encode())
