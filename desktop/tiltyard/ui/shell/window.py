"""What all main windows share."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from tiltyard.services.library import Library
from tiltyard.ui.icons import app_icon
from tiltyard.ui.shell import keys
from tiltyard.ui.shell.mnemonics import share_out, share_out_within
from tiltyard.ui.shell.tab_order import step_focus
from tiltyard.ui.shell.window_state import WindowState
from tiltyard.ui.theme import MODES, theme
from tiltyard.ui.widgets.actions import action
from tiltyard.ui.widgets.labels import titled

_FIRST_SIZE = (1366, 800)


class MainWindow(QMainWindow):
    """A subclass makes its menus and lays itself out, then calls `finish`."""

    library_requested = Signal()
    quit_requested = Signal()  # of the whole app
    closed = Signal()

    is_home = False  # whether it is the library's window, which the others lead back to

    def __init__(self, library: Library, name: str) -> None:
        """Windows of one `name` share what they remember."""
        super().__init__()
        theme()
        self.library, self.title = library, ""
        self.memory = WindowState(library, name)
        self._look = WindowState(library, "look")
        self.setWindowIcon(app_icon())

    def set_title(self, *parts: str) -> None:
        self.title = " – ".join(parts)
        self.setWindowTitle(titled(self.title))

    def wear_kept_theme(self) -> None:
        theme().set_mode(self._look.get("theme") or "system")

    def finish(self, first_menu: QMenu, view_menu: QMenu, *, close: str = "&Close") -> None:
        """End these two menus as in every window, and take the size and panes that it last had."""
        first_menu.addSeparator()
        if not self.is_home:
            first_menu.addAction(action(self, "Show the li&brary", self.library_requested.emit, keys.LIBRARY))
        first_menu.addAction(action(self, close, self.close, keys.CLOSE))
        first_menu.addAction(action(self, "&Quit", self.quit_requested.emit, keys.QUIT))
        view_menu.addSeparator()
        self._add_themes(view_menu.addMenu("&Theme"))
        self.memory.restore_window(self, _FIRST_SIZE)
        for key, page in self.remembered_pages().items():
            self.memory.restore_panes(key, page)

    def remembered_pages(self) -> Mapping[str, QWidget]:
        """The parts whose panes and tables are remembered, each under its own key."""
        return {"whole": self}

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def showEvent(self, event: QShowEvent) -> None:
        share_out(self.menuBar().actions())
        for menu in self.menuBar().findChildren(QMenu):
            if not menu.property("sharing"):  # connected this late, it follows whatever fills the menu as it opens
                menu.setProperty("sharing", True)
                menu.aboutToShow.connect(partial(share_out_within, menu))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.memory.keep_layout(self, self.remembered_pages())
        self.closed.emit()

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        self._themes: dict[str, QAction] = {}
        for mode, text in MODES.items():
            self._themes[mode] = group.addAction(action(self, text, partial(self._set_theme, mode)))
            self._themes[mode].setCheckable(True)
        menu.addActions(group.actions())
        menu.aboutToShow.connect(self._tick_theme)

    def _tick_theme(self) -> None:
        """It may have been chosen in another window."""
        self._themes[theme().mode].setChecked(True)

    def _set_theme(self, mode: str) -> None:
        theme().set_mode(mode)
        self._look.keep(theme=mode)


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
