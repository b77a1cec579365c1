"""The page of one kind of entry: its list beside an editor. Its `actions()` are its commands."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QHideEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QToolButton, QWidget

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.library import Change, Entry
from tiltyard.ui.library.list_page import ListPage, on_delete_key
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.widgets.actions import Slot, action, action_button, icon_button, separator
from tiltyard.ui.widgets.layouts import row

if TYPE_CHECKING:  # the list is on screen before either is wanted
    from tiltyard.ui.library.editor import EntryEditor
    from tiltyard.ui.library.selection import SelectionPanel

ALWAYS, ONE, SOME, SEVERAL = range(10**9), range(1, 2), range(1, 10**9), range(2, 10**9)  # how many must be selected
NARROW_LIST, WIDE_LIST = [420, 774], [586, 608]  # the first widths of the list and the editor
SEARCH_PAUSE_MS = 90  # the editor waits for a pause in typing, so that the list never does
FRAME_MS = 16


class KindPage(ListPage):
    def __init__(self, workspace: Workspace, system: System, kind: Kind) -> None:
        super().__init__(workspace, system, kind)
        self._needs: dict[QAction, range] = {}
        self._shown: list[str] = []
        self._is_half_shown = False
        self._editor: EntryEditor | None = None
        self._making = self._make_editor()
        self._slices = self._get_ready()
        self._slicer = QTimer(self)
        self._slicer.timeout.connect(self._next_slice)
        self._selection: SelectionPanel | None = None
        self.add_commands()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._lay_out()
        self._pause = QTimer(self, singleShot=True, interval=SEARCH_PAUSE_MS)
        self._pause.timeout.connect(self._follow_list)
        self.list.searched.connect(self._pause.start)
        self.list.selection_changed.connect(self._follow_list)
        workspace.changed.connect(self._changed)
        self.list.keep([])
        self.setFocusProxy(self.list.table)

    @property
    def editor(self) -> "EntryEditor":
        """Made once the page is in its window, because Qt restyles a whole tree of widgets each time it is moved."""
        for _ in self._making:
            pass
        assert self._editor is not None
        return self._editor

    @property
    def is_whole(self) -> bool:
        return not (self._is_half_shown or self._slicer.isActive())

    def add_commands(self) -> None:
        self.command(f"&New {self.kind.singular}", self.add_new, "Ctrl+N", "add", ALWAYS)
        self.command("&Find", self.find_entry, "Ctrl+F", "search", ALWAYS)
        self.separate()
        self.command("Re&name", self._rename, "F2", "edit", ONE)
        self._duplicate = self.command("&Duplicate", self.duplicate, "Ctrl+D", "duplicate", ONE)
        self.command("Choose &portrait…", lambda: self.editor.header.choose_portrait(), "", "portrait", ONE)
        self._no_portrait = self.command("Remove portrait", self._remove_portrait, "", "", ONE)
        self.command("&Compare", lambda: self._show_tab(0), "", "compare", SEVERAL)
        self.command("&Edit all", lambda: self._show_tab(1), "Ctrl+E", "", SEVERAL)
        self.command("E&xport…", self.export_requested.emit, "", "export", SOME)
        self._delete = on_delete_key(self.command("De&lete", self.delete, "", "delete", SOME))

    def command(self, text: str, slot: Slot, shortcut: str, icon_name: str, needs: range) -> QAction:
        def run() -> None:
            self.commit()
            self._show_selection()
            if len(self.list.selected) in needs:
                with self.workspace.attempt():
                    slot()

        made = action(self, text, run, shortcut, icon_name)
        self._needs[made] = needs
        self.addAction(made)
        if needs != ALWAYS:
            self.list.table.addAction(made)
        return made

    def separate(self) -> None:
        line = separator(self)
        self.addAction(line)
        self.list.table.addAction(line)

    def commit(self) -> None:
        """Finish whatever is being typed."""
        if self._editor:
            self._editor.commit()
        if self._selection:
            self._selection.commit()

    def begin(self, entry: Entry) -> None:
        super().begin(entry)
        if self.isVisible():
            self._rename()

    def showEvent(self, event: QShowEvent) -> None:
        if self.workspace.starting:
            self._is_half_shown = True
            self.empty.hide()
        elif not event.spontaneous():
            self._show_whole()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The editor takes a third of a start to make, so neither the list nor the keys wait for it."""
        if self._is_half_shown:
            self._is_half_shown = False
            self._slicer.start(FRAME_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._pause.stop()
            self._slicer.stop()
            self._leave()

    def _make_editor(self) -> Iterator[None]:
        import_module("tiltyard.ui.widgets.form")
        yield
        from tiltyard.ui.library.editor import EntryEditor

        yield
        editor = EntryEditor()
        self._stack.addWidget(editor)
        yield from editor.build(self.workspace, self.system, self.kind, self._tools())
        self._editor = editor

    def _get_ready(self) -> Iterator[None]:
        yield from self._making
        if self.list.selected:
            yield from self.editor.rehearse(self.library.entries.get(self.list.selected[0]))

    def _next_slice(self) -> None:
        self._slicer.setInterval(0)
        try:
            next(self._slices)
        except StopIteration:
            self._show_whole()

    def _follow_list(self) -> None:
        if not self._slicer.isActive():
            self._show_selection()

    def _show_whole(self) -> None:
        if self.isVisible():
            self._show_selection()

    def _lay_out(self) -> None:
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.list)
        self.splitter.addWidget(self._stack)
        self.splitter.setSizes(WIDE_LIST if len(self.list.model.listing.columns) > 2 else NARROW_LIST)
        self.list.setMinimumWidth(260)
        self._stack.setMinimumWidth(400)
        row(self.splitter, on=self)

    def _tools(self) -> list[QWidget]:
        more = icon_button("more", "More commands")
        menu = QMenu(more)
        menu.addActions(self.list.table.actions())
        more.setMenu(menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        tools: list[QWidget] = [action_button(self._duplicate), action_button(self._delete), more]
        for each in tools:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from the name to the numbers; the menu has these
        return tools

    def _changed(self, change: Change) -> None:
        self.follow(change)
        if self.isVisible():
            self._show_selection()

    def _leave(self) -> None:
        self._shown = []
        if self._editor:
            self._editor.leave()
        if self._selection:
            self._selection.leave()

    def _show_selection(self) -> None:
        self._pause.stop()
        self._slicer.stop()
        self._is_half_shown = False
        if self._shown != self.list.selected:
            self._leave()
        self._shown = list(self.list.selected)
        entries = [self.library.entries.get(id) for id in self._shown]
        if len(entries) == 1:
            self.editor.show_entry(entries[0])
            self._stack.setCurrentWidget(self.editor)
        elif entries:
            self._several().show_entries(entries)
            self._stack.setCurrentWidget(self._several())
        else:
            self.explain("Choose one to edit it, or several to compare them.")
            self._stack.setCurrentWidget(self.empty)
        self.empty.setVisible(self._stack.currentWidget() is self.empty)
        for command, needs in self._needs.items():
            command.setEnabled(len(entries) in needs)
        self._no_portrait.setEnabled(len(entries) == 1 and bool(self.library.entries.stored(entries[0].id).portrait))

    def _several(self) -> "SelectionPanel":
        from tiltyard.ui.library.selection import SelectionPanel  # its forms would slow the start

        if self._selection is None:
            self._selection = SelectionPanel(self.workspace, self.system, self.kind, self._tools()[1:])
            self._stack.addWidget(self._selection)
        return self._selection

    def _show_tab(self, index: int) -> None:
        self._several().tabs.setCurrentIndex(index)
        self._several().tabs.setFocus()

    def _rename(self) -> None:
        self.editor.header.name.setFocus()
        self.editor.header.name.selectAll()

    def _remove_portrait(self) -> None:
        self.library.entries.set_portrait(self.list.selected, None)
