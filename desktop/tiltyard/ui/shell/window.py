"""What all main windows share."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from tiltyard.services.library import Library
from tiltyard.ui.icons import app_icon
from tiltyard.ui.shell import keys
from tiltyard.ui.shell.mnemonics import assign_mnemonics, assign_mnemonics_within
from tiltyard.ui.shell.tab_order import step_focus
from tiltyard.ui.shell.waiting import draw_later
from tiltyard.ui.shell.window_state import WindowState
from tiltyard.ui.theme import MODES, theme
from tiltyard.ui.widgets.actions import action, toggle
from tiltyard.ui.widgets.labels import titled

_FIRST_SIZE = (1366, 800)


class MainWindow(QMainWindow):
    """The base of all main windows. A subclass makes its menus and lays itself out, then calls `finish_setup`."""

    library_requested = Signal()
    quit_requested = Signal()  # of the whole app
    closed = Signal()

    is_home = False  # whether it is the library's window, which the others lead back to

    def __init__(self, library: Library, name: str) -> None:
        """Make a window that shares its saved state with the others of this `name`."""
        super().__init__()
        theme().changed.connect(self._draw_later)
        self.library, self.title = library, ""
        self.saved_state = WindowState(library, name)
        self._appearance = WindowState(library, "look")
        self.setWindowIcon(app_icon())

    def set_title(self, *parts: str) -> None:
        self.title = " – ".join(parts)
        self.setWindowTitle(titled(self.title))

    def restore_theme(self) -> None:
        theme().set_mode(self._appearance.get("theme") or "system")

    def finish_setup(
        self,
        first_menu: QMenu,
        view_menu: QMenu,
    ) -> None:
        """Add the commands that end these two menus in every window, and restore the size and the panes."""
        first_menu.addSeparator()
        if not self.is_home:
            first_menu.addAction(action(self, "Show the li&brary", self.library_requested.emit, keys.LIBRARY))
        self.close_command = action(self, "&Close", self.close, keys.CLOSE)
        first_menu.addAction(self.close_command)
        first_menu.addAction(leave := action(self, "&Quit", self.quit_requested.emit, keys.QUIT))
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        view_menu.addSeparator()
        self._add_themes(view_menu.addMenu("&Theme"))
        self.saved_state.restore_window(self, _FIRST_SIZE)
        for key, page in self.remembered_pages().items():
            self.saved_state.restore_panes(key, page)

    def remembered_pages(self) -> Mapping[str, QWidget]:
        """Return the widgets whose panes and tables are remembered, each under its own key."""
        return {"whole": self}

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def showEvent(self, event: QShowEvent) -> None:
        assign_mnemonics(self.menuBar().actions())
        for menu in self.menuBar().findChildren(QMenu):
            if not menu.property("sharing"):  # connected this late, it follows whatever fills the menu as it opens
                menu.setProperty("sharing", True)
                menu.aboutToShow.connect(partial(assign_mnemonics_within, menu))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.saved_state.keep_layout(self, self.remembered_pages())
        self.closed.emit()

    def _draw_later(self) -> None:
        draw_later(self)

    def _add_themes(self, menu: QMenu) -> None:
        group = QActionGroup(self)
        self._themes: dict[str, QAction] = {}
        for mode, text in MODES.items():
            self._themes[mode] = group.addAction(toggle(self, text, partial(self._set_theme, mode)))
        menu.addActions(group.actions())
        menu.aboutToShow.connect(self._tick_theme)

    def _tick_theme(self) -> None:
        """Tick the current theme, which may have been chosen in another window."""
        self._themes[theme().mode].setChecked(True)

    def _set_theme(self, mode: str) -> None:
        theme().set_mode(mode)
        self._appearance.keep(theme=mode)


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
