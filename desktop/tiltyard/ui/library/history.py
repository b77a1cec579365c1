"""The library's Undo and Redo commands."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from tiltyard.services.library import Change
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.theme import application
from tiltyard.ui.widgets.actions import action
from tiltyard.ui.widgets.labels import literal, tooltip

UNDO, REDO = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
LONGEST_LABEL = 60


class History(QObject):
    """There is one history. A text field's own would undo the same typing a second time, so its keys are taken."""

    starting = Signal()  # the last chance to finish what is being typed
    travelled = Signal(Change)

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._library, self._window = workspace, workspace.library, window
        self.undo = action(self, "&Undo", lambda: self._travel(self._library.undo, "Undone"), UNDO, "undo")
        self.redo = action(self, "&Redo", lambda: self._travel(self._library.redo, "Redone"), REDO, "redo")
        keys = [*self.redo.shortcuts(), QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")]
        self.redo.setShortcuts(list({each.toString(): each for each in keys}.values()))
        workspace.changed.connect(self._relabel)
        workspace.undo_requested.connect(self.undo.trigger)
        application().focusChanged.connect(self._follow_focus)
        self._relabel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()) in self.undo.shortcuts() + self.redo.shortcuts()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self._library.seal()  # coming back to a field begins a new undo
        if new is not None and new.window() is self._window:
            new.installEventFilter(self)

    def _travel(self, move: Callable[[], Change | None], done: str) -> None:
        self.starting.emit()
        with self._workspace.attempt():
            if change := move():
                self.travelled.emit(change)
                self._workspace.notices.tell(f"{done}: {change.label}", seconds=3)

    def _relabel(self) -> None:
        for command, verb, label in (
            (self.undo, "Undo", self._library.undo_label),
            (self.redo, "Redo", self._library.redo_label),
        ):
            what = label or ""
            short = what if len(what) <= LONGEST_LABEL else what[:LONGEST_LABEL] + "…"
            keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            command.setText(f"&{verb} {literal(short)}".strip())
            command.setIconText(verb)
            command.setToolTip(tooltip(" ".join(filter(None, [verb, what, f"({keys})"]))))
            command.setEnabled(label is not None)
