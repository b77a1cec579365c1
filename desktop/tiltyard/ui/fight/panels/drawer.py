"""The strip beside the map that holds one tool at a time."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.wording import capital
from tiltyard.ui.shell.waiting import drawing_later
from tiltyard.ui.widgets.actions import button, icon_button
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.key_events import ENTER_KEYS
from tiltyard.ui.widgets.labels import ElidingLabel, label
from tiltyard.ui.widgets.layouts import clear, column, frame, row, scrolling

WIDTH = 366


class Panel(QWidget):
    """A tool that opens in the drawer. With a `verb`, it has a primary button, which Enter presses too."""

    done = Signal()
    retitled = Signal(str)
    targets_changed = Signal()

    covers_sheet = False  # it takes the place of the sheet and the log, so that the whole field stays to be clicked

    def __init__(self, title: str, help: str = "", verb: str = "") -> None:
        super().__init__()
        self.title = title
        content = QWidget()
        self.body = column(*([label(help, "muted", wrap=True)] if help else []), spacing=8)
        column(self.body, None, on=content, margin=(12, 0, 12, 8))
        self.primary = button(verb, self.accept, role="primary") if verb else None
        self.footer = row(None, *filter(None, [self.primary]), margin=(12, 0, 12, 10))
        self._refusal = label(role="error", wrap=True)
        self._refusal.setContentsMargins(12, 0, 12, 0)
        self._refusal.hide()
        self.above_footer = column(self._refusal, spacing=4)  # which stays in sight when the body scrolls
        column(scrolling(content), self.above_footer, self.footer, on=self)

    def targets(self) -> Collection[str]:
        """Return the combatants on whom a click means `pick`, and does not select them."""
        return ()

    def pick(self, who: str) -> None:
        """Take a click on one of the `targets`."""

    def accept(self) -> None:
        self.commit()
        if not any(form.refusals() for form in self.findChildren(RecordForm)) and self.perform():
            self.done.emit()

    def perform(self) -> bool:
        """Do what the primary button says, and return whether to close the panel."""
        return True

    def commit(self) -> None:
        for form in self.findChildren(RecordForm):
            form.commit()

    def refuse(self, reason: str) -> None:
        self._refusal.setText(capital(reason))
        self._refusal.setVisible(bool(reason))


class Drawer(QWidget):
    opening = Signal()
    targets_changed = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.panel: Panel | None = None
        self._title = ElidingLabel(role="subtitle")
        self._holder = column()
        top = row(self._title, icon_button("close", "Close (Esc)", self.close_panel), margin=(12, 8, 6, 0))
        card = frame()
        column(top, self._holder, on=card)
        column(card, on=self, margin=8)
        self.setFixedWidth(WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.hide()

    def show_panel(self, panel: Panel) -> None:
        with drawing_later(self.window()):
            self._remove_panel()
            self.panel = panel
            self.opening.emit()
            self._title.setText(panel.title)
            self._holder.addWidget(panel)
            panel.done.connect(self.close_panel)
            panel.retitled.connect(self._title.setText)
            panel.targets_changed.connect(self.targets_changed)
            self.show()
            panel.show()
            self.targets_changed.emit()
        (panel.focusProxy() or self).setFocus(Qt.FocusReason.TabFocusReason)  # so that typing replaces a number

    def close_panel(self) -> None:
        if self.panel:
            self._remove_panel()
            self.hide()
            self.closed.emit()
            self.targets_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handle Esc and Enter, and swallow other keys: one meant for a tool must never answer the sheet."""
        primary = self.panel and self.panel.primary
        if event.key() == Qt.Key.Key_Escape:
            self.close_panel()
        elif event.key() in ENTER_KEYS and primary and not event.isAutoRepeat():
            primary.click()

    def _remove_panel(self) -> None:
        if self.panel:
            self.panel.commit()
        self.panel = None
        clear(self._holder)
