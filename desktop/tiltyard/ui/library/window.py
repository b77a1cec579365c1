"""The library window: a sidebar of pages, their menus, and the notices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QGraphicsView, QMenu, QStackedWidget, QWidget

from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.registry import DEFAULT_SYSTEM, System, find_system, system_named
from tiltyard.services.library import Change, Library, default_folder
from tiltyard.services.starter import featured
from tiltyard.ui.help import topics
from tiltyard.ui.help.menu import HelpMenu
from tiltyard.ui.library.history import UndoCommands
from tiltyard.ui.library.pages.standard import page_of, standard_pages
from tiltyard.ui.library.sidebar import Page, Sidebar
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.shell.mnemonics import assign_mnemonics
from tiltyard.ui.shell.waiting import drawing_later
from tiltyard.ui.shell.window import MainWindow
from tiltyard.ui.widgets.actions import action, action_button
from tiltyard.ui.widgets.labels import literal
from tiltyard.ui.widgets.layouts import Stretched, column, discard, row
from tiltyard.ui.widgets.notice_bar import NoticeBar, padded

MENUS = {"file": "&File", "edit": "&Edit", "page": "&Page", "view": "&View", "go": "&Go"}
NUMBERED_PAGES = 9  # Ctrl+1 to Ctrl+9


class LibraryWindow(MainWindow):
    """The app's home window. Extend it with `more_pages`, `add_page` and `add_command`.

    A page is any widget. Its `actions()` fill the menu named after it. The window also uses these, if it has them:
    `reveal(id)`, `commit()` to finish typing, and signals named like its own `play_requested` and so on.
    """

    play_requested = Signal(str)  # an encounter's id
    balance_requested = Signal(str)  # likewise
    export_requested = Signal()  # of what the page has selected
    quick_fight_requested = Signal(list)  # creatures' ids

    is_home = True

    def __init__(self, library: Library, more_pages: Callable[[Workspace], list[Page]] = lambda _: []) -> None:
        super().__init__(library, "library")
        self.restore_theme()
        game = find_system(self.saved_state.get("system")) or DEFAULT_SYSTEM
        library.prefetch(game.key, self.saved_state.get("page") or CREATURES)  # while the game is imported
        self.system = game
        self.page_key = ""
        self._pages: dict[str, Page] = {}
        self._built: dict[str, QWidget] = {}
        self.notices, self.welcome = NoticeBar(), NoticeBar()
        self.workspace = Workspace(library, self.notices, self)
        self._extra_pages = more_pages(self.workspace)
        self._history = UndoCommands(self.workspace, self)
        self._lay_out()
        self._make_menus()
        self._connect()
        self.finish_setup(self.menus["file"], self.menus["view"])
        self._menu_ends = {"file": self.menus["file"].actions()[0]}
        self._list_pages()
        self.show_page(self.saved_state.get("page"))
        if not self.saved_state.get("welcomed"):
            self._offer_first_fight()

    @property
    def page(self) -> QWidget:
        return self._built[f"{self.system.key}/{self.page_key}"]

    def add_page(self, page: Page) -> None:
        """List a further page, at the end of its section."""
        self._extra_pages.append(page)
        self._list_pages()
        self.show_page(page.key if page.key == self.saved_state.get("page") else self.page_key)

    def add_command(self, menu: str, command: QAction) -> None:
        """Add a command to the "file", "edit" or "view" menu."""
        self.menus[menu].insertAction(self._menu_ends.get(menu), command)  # type: ignore[arg-type]

    def show_page(self, key: str | None) -> QWidget:
        """Show that page or, if this game has none such, the first."""
        page = self._pages.get(key or "") or next(iter(self._pages.values()))
        self.commit()
        with drawing_later(self):
            widget = self._widget(page)
            self.page_key = page.key
            self._stack.setCurrentWidget(widget)
        self._sidebar.mark(page.key)
        folder = self.library.folder
        self.set_title(page.label, self.system.name, *[folder.name] * (folder != default_folder()))
        self._show_commands(page.label, widget.actions())
        return widget

    def show_at_start(self) -> None:
        self.workspace.starting = True
        self.show()
        self.workspace.starting = False
        self.page.setFocus()

    def set_system(self, system: System) -> None:
        self.system = system
        self._list_pages()
        self.show_page(self.page_key)
        self._discard_other_games()
        if not self.welcome.isHidden():
            self._offer_first_fight()

    def reveal(self, id: str) -> None:
        """Show an entry, wherever it is."""
        if entry := self.library.entries.find(id):
            if entry.game is not self.system:
                self.set_system(entry.game)
            if reveal := getattr(self.show_page(page_of(entry)), "reveal", None):
                reveal(id)

    def commit(self) -> None:
        """Finish whatever is being typed."""
        if commit := getattr(self._stack.currentWidget(), "commit", None):
            commit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if typing_in := self.focusWidget():
            typing_in.clearFocus()
        self.commit()
        self.saved_state.keep(system=self.system.key, page=self.page_key)
        super().closeEvent(event)

    def remembered_pages(self) -> dict[str, QWidget]:
        return self._built

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            (self.welcome if self.notices.isHidden() else self.notices).dismiss()

    def _lay_out(self) -> None:
        footer, body = QWidget(), QWidget()
        buttons = [action_button(each, text=True) for each in (self._history.undo, self._history.redo)]
        row(*buttons, on=footer, spacing=0)
        self._sidebar = Sidebar(footer)
        self._stack = QStackedWidget()
        pages = column(
            padded(self.welcome, (12, 12, 12, 0)),
            Stretched(self._stack),
            padded(self.notices, (12, 4, 12, 10)),
            spacing=0,
        )
        row(self._sidebar, pages, on=body, spacing=0)
        self.setCentralWidget(body)

    def _connect(self) -> None:
        self._sidebar.page_chosen.connect(self.show_page)
        self._sidebar.page_entered.connect(lambda: self.page.setFocus())
        self._sidebar.system_chosen.connect(lambda key: self.set_system(system_named(key)))
        self.workspace.reveal_requested.connect(self.reveal)
        self.workspace.quick_fight_requested.connect(self.quick_fight_requested)
        self.workspace.changed.connect(self.notices.hide)  # what it offered may no longer hold
        self._history.starting.connect(self.commit)
        self._history.undone_or_redone.connect(self._show_change)
        self.destroyed.connect(self.workspace.close)

    def _make_menus(self) -> None:
        self.menus: dict[str, QMenu] = {key: self.menuBar().addMenu(title) for key, title in MENUS.items()}
        self.menus["edit"].addActions([self._history.undo, self._history.redo])
        HelpMenu(self, lambda: self.system, self._help_topic)

    def _help_topic(self) -> str:
        is_on_map = isinstance(self.focusWidget(), QGraphicsView)
        return topics.MAPS if is_on_map else topics.of_library_page(self.page_key, self.system.key)

    def _list_pages(self) -> None:
        pages = sorted(
            [*standard_pages(self.workspace, self.system), *self._extra_pages], key=lambda each: each.section
        )
        self._pages = {page.key: page for page in pages}
        self._sidebar.list_pages(self.system, pages)
        menu = self.menus["go"]
        menu.clear()
        for number, page in enumerate(pages, 1):
            keys = f"Ctrl+{number}" if number <= NUMBERED_PAGES else ""
            menu.addAction(action(menu, literal(page.label), partial(self._go, page.key), keys, page.icon))

    def _go(self, key: str) -> None:
        self.show_page(key).setFocus()

    def _widget(self, page: Page) -> QWidget:
        key = f"{self.system.key}/{page.key}"
        if key not in self._built:
            widget = self._built[key] = page.build(self.system)
            self._stack.addWidget(widget)
            self.saved_state.restore_panes(key, widget)
            if signal := getattr(widget, "play_requested", None):
                signal.connect(self.play_requested)
            if signal := getattr(widget, "balance_requested", None):
                signal.connect(self.balance_requested)
            if signal := getattr(widget, "export_requested", None):
                signal.connect(self.export_requested)
        return self._built[key]

    def _discard_other_games(self) -> None:
        """Delete the pages of every game but this one, and note how they were laid out."""
        others = [key for key in self._built if not key.startswith(f"{self.system.key}/")]
        if pages := {key: self._built.pop(key) for key in others}:
            self.saved_state.keep_layout(self, pages)
        for page in pages.values():
            discard(page)

    def _show_commands(self, title: str, commands: list[QAction]) -> None:
        menu = self.menus["page"]
        for command in menu.actions():
            menu.removeAction(command)
        menu.addActions(commands)
        menu.setTitle(literal(title))
        menu.menuAction().setVisible(bool(commands))
        assign_mnemonics(self.menuBar().actions())

    def _show_change(self, change: Change) -> None:
        """Reveal the entry that an undo or a redo changed, so that it never happens out of sight."""
        entries = [self.library.entries.find(id) for id in change.ids] if len(change.ids) == 1 else []
        if entries and entries[0] and entries[0].deleted is None:
            self.reveal(entries[0].id)

    def _offer_first_fight(self) -> None:
        if encounter := featured(self.library, self.system):
            text = f"Welcome to Tiltyard. To see how a fight runs, try “{encounter.name}”: it is ready to play."
            self.welcome.tell(text, (f"Play {encounter.name}", partial(self._play_first, encounter.id)))
            self.saved_state.keep(welcomed=True)
        else:
            self.welcome.hide()

    def _play_first(self, encounter: str) -> None:
        self.page.setFocus()  # or, as the button goes, the keyboard would fall to the list of games
        self.play_requested.emit(encounter)
