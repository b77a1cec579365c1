"""The Help menu, which is the same in every main window."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow, QMenu

from tiltyard.rules.registry import System
from tiltyard.services.library import Library
from tiltyard.ui.widgets.actions import action

KEYS = "keys"  # the address of the page that lists a window's keys


def rules_page(game: str) -> str:
    return f"{game}.md"


def terms_page(game: str) -> str:
    return f"terms-of-{game}"


class HelpMenu(QMenu):
    """Make it after the window's other menus. `topic` gives the manual's address for what the window now shows."""

    def __init__(
        self, home: QMainWindow, library: Library, system: Callable[[], System], topic: Callable[[], str]
    ) -> None:
        super().__init__("&Help", home)
        self.home, self.library, self.system = home, library, system
        self.addAction(action(self, "Find a &command…", self._find, "Ctrl+K", "search"))
        self.addSeparator()
        self.addAction(action(self, "&Manual", lambda: self.read(topic()), "F1", "help"))
        self.addAction(action(self, "This game's &rulings", lambda: self.read(rules_page(system().key))))
        self.addAction(action(self, "This game's &terms", lambda: self.read(terms_page(system().key))))
        self.addAction(action(self, "&Keys", lambda: self.read(KEYS), "Shift+F1"))
        self.addSeparator()
        self.addAction(action(self, "&About Tiltyard", self._show_about, icon_name="info"))
        home.menuBar().addMenu(self)

    def read(self, address: str) -> None:
        """Open the manual there."""
        from tiltyard.ui.help.window import show_manual

        show_manual(self, address)

    def _find(self) -> None:
        from tiltyard.ui.help.command_palette import CommandPalette

        CommandPalette(self).show()

    def _show_about(self) -> None:
        from tiltyard.ui.help.about import AboutBox

        AboutBox(self.home).show()
