"""Ticking whom an item catches, on a sheet of several choices."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.engine.questions import Choice
from tiltyard.rules.core.engine.running import among_options
from tiltyard.rules.core.schema.fields import field_of
from tiltyard.services.fight.sheets import SheetRow
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.layouts import clear, column

CAUGHT = "caught"  # the field of an answer that says whom its area takes, where there is no map


class CaughtTicks(QWidget):
    """It shows only while the sheet's current row has chosen something that spreads."""

    def __init__(self, controller: FightController) -> None:
        super().__init__()
        self._controller = controller
        self._row: SheetRow | None = None
        self._form: RecordForm | None = None
        self._holder = column(on=self)
        self.hide()

    def show_row(self, row: SheetRow | None) -> None:
        before, self._row = self._row, row if row and _spreads(row) else None
        if self._row is None and self.isAncestorOf(self.window().focusWidget()) and (sheet := self.parentWidget()):
            sheet.setFocus()
        self.setVisible(self._row is not None)
        if self._row is None:
            return
        if self._form is None or before is None or before.key != self._row.key:
            clear(self._holder)
            self._form = RecordForm([field_of(type(self._row.chosen), CAUGHT)], options=self._options, legend=False)
            self._form.edited.connect(self._tick)
            self._holder.addWidget(self._form)
        self._form.set_values({CAUGHT: list(self._row.chosen.caught)})

    def _options(self, source: str) -> dict[str, str]:
        return among_options(self._controller.combat, self._controller.fight, source)

    def _tick(self, _: str, caught: list[str]) -> None:
        if row := self._row:
            answer = replace(row.chosen, caught=tuple(caught))
            self._controller.answer(partial(self._controller.session.give, row.key, answer))


def _spreads(row: SheetRow) -> bool:
    chosen: Any = row.chosen if isinstance(row.question, Choice) else None
    options = row.question.options() if isinstance(row.question, Choice) and hasattr(chosen, CAUGHT) else ()
    return any(CAUGHT in each.form and replace(each.answer, caught=chosen.caught) == chosen for each in options)
