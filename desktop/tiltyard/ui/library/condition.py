"""What the Party and named NPCs carry from fight to fight, and the rest that clears it."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from tiltyard.rules.core.fields import Counts, Field, Flag, Many, Number, Record, Values, values_of
from tiltyard.rules.core.lineup import Entrant
from tiltyard.rules.registry import AnySystem
from tiltyard.services.library import Entry, Library, lasting_fields
from tiltyard.ui.library.section import Section
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import button, icon_button
from tiltyard.ui.widgets.labels import label, literal
from tiltyard.ui.widgets.layouts import FlowLayout, clear, column, row
from tiltyard.ui.widgets.panels import Fold

RESTED = "Rested"


def _status(library: Library, entry: Entry, now: Values) -> Values:
    """The lasting values with which a creature would enter a fight."""
    game, copies = entry.game, library.entries.copies
    stats, gear = copies(game.creature, entry.values), copies(game.loadout, entry.loadout().values)
    values = values_of(game.muster(Entrant("", entry.name, "", stats, gear, now=now)))
    return {field.name: values[field.name] for field in lasting_fields(game)}


def _is_gauge(field: Field) -> bool:
    """Whether its default means "full", so that its real limit is the creature's own."""
    return isinstance(field, Number) and field.default == field.high


def summary(library: Library, entry: Entry) -> str:
    """For example "Health 4/9, Fatigue 2"."""
    if not entry.now:
        return RESTED
    rested, now = _status(library, entry, {}), _status(library, entry, entry.now)
    parts = []
    for field in sorted(lasting_fields(entry.game), key=lambda field: isinstance(field, Counts)):
        name, value = entry.game.lasting[field.name], now[field.name]
        if value == rested[field.name]:
            continue
        if isinstance(field, Number):
            parts.append(f"{name} {field.show(value)}" + f"/{rested[field.name]}" * _is_gauge(field))
        elif rested[field.name] == {} or (isinstance(field, Many) and isinstance(field.item, Record)):
            parts.append(f"{name} ({', '.join(value) if isinstance(field, Counts) else field.show(value)})")
        else:
            parts.append(field.label if isinstance(field, Flag) else field.show(value))
    return ", ".join(parts) or RESTED


class ConditionSection(Section):
    def __init__(self, workspace: Workspace, system: AnySystem) -> None:
        super().__init__(workspace, system)
        self._fields: list[Field] = []
        self._fold = Fold("Carried between fights")
        self._fold.toggled.connect(self._fill)
        column(self._fold, on=self)

    def display(self, is_other: bool) -> None:
        self.setVisible(self.entry.carries_state)
        if self.entry.carries_state:
            self._fold.summary.setText(summary(self.library, self.entry))
            self._fill(self._fold.is_open)

    def _fill(self, is_open: bool) -> None:
        if not is_open:
            return
        rested = _status(self.library, self.entry, {})
        fields = [_fitted(field, rested) for field in lasting_fields(self.system) if rested[field.name] != {}]
        if fields != self._fields:
            self._build(sorted(fields, key=lambda field: (isinstance(field, Counts), isinstance(field, Flag))))
            self._fields = fields
        self.forms[0].set_values(_status(self.library, self.entry, self.entry.now))
        self.forms[0].set_base(rested, "being rested")

    def _build(self, fields: list[Field]) -> None:
        clear(self._fold.body)
        self.forms.clear()
        form = self.saving_form(fields, lambda changes: self.library.creatures.carry({self.entry.id: changes}))
        form.reset_requested.connect(self._clear)
        self._fold.body.addWidget(form)

    def _clear(self, name: str) -> None:
        self.commit()
        with self.workspace.attempt():
            self.library.creatures.rest(self.entry.id, [name])


def _fitted(field: Field, rested: Values) -> Field:
    field = replace(field, group="", advanced=False)
    return replace(field, high=rested[field.name]) if isinstance(field, Number) and _is_gauge(field) else field


class RestPanel(QFrame):
    """The GM picks what a rest clears. The choice is remembered."""

    rested = Signal(list, bool)  # what to clear, and whether for everyone

    def __init__(self, library: Library, system: AnySystem) -> None:
        super().__init__()
        set_role(self, "card")
        self._library, self._setting = library, f"window.rest.{system.key}"
        # A flag may be death, which no rest should undo unasked.
        usual = [field.name for field in lasting_fields(system) if not isinstance(field, Flag)]
        picked = library.settings.get(self._setting, usual)
        holder = QWidget()
        flow = FlowLayout(holder, spacing=10)
        self._boxes = {name: QCheckBox(literal(text)) for name, text in system.lasting.items()}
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
        self.rested.emit(picked, everyone)
        self._library.settings.set(self._setting, picked)
