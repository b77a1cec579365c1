"""Choosing what a rest clears."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from tiltyard.rules.core.schema.fields import Flag
from tiltyard.rules.registry import System
from tiltyard.services.library import Library, lasting_fields
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import button, icon_button
from tiltyard.ui.widgets.labels import label, literal
from tiltyard.ui.widgets.layouts import FlowLayout, column, row


class RestPanel(QFrame):
    """A panel in which the GM picks what a rest clears. The choice is remembered."""

    rest_requested = Signal(list, bool)  # what to clear, and whether for everyone

    def __init__(self, library: Library, system: System) -> None:
        super().__init__()
        set_role(self, "card")
        self._library, self._setting = library, f"window.rest.{system.key}"
        # A flag may be death, which no rest should undo unasked.
        usual = [field.name for field in lasting_fields(system) if not isinstance(field, Flag)]
        picked = library.settings.get(self._setting, usual)
        holder = QWidget()
        flow = FlowLayout(holder, spacing=10)
        self._boxes = {name: QCheckBox(literal(text)) for name, text in system.catalog.lasting.items()}
        for name, box in self._boxes.items():
            box.setChecked(name in picked)
            flow.addWidget(box)
        self._everyone = button("Rest everyone", lambda: self._rest(True), role="primary")
        selected = button("Rest the selected", lambda: self._rest(False))
        heading = row(label("A rest clears", "heading"), None, icon_button("close", "Cancel the rest", self.hide))
        column(heading, holder, row(None, selected, self._everyone), on=self, margin=(12, 6, 8, 10))
        self.hide()

    def open(self) -> None:
        self.show()
        self._everyone.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            super().keyPressEvent(event)

    def _rest(self, everyone: bool) -> None:
        picked = [name for name, box in self._boxes.items() if box.isChecked()]
        self.hide()
        self.rest_requested.emit(picked, everyone)
        self._library.settings.set(self._setting, picked)
