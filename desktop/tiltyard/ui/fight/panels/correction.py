"""Correcting a roll of the log, with a look at what would follow."""

from PySide6.QtWidgets import QLineEdit

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.display.log import Calculation
from tiltyard.services.fight.correction import Correction
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.panels.drawer import Panel
from tiltyard.ui.widgets.labels import capital, label
from tiltyard.ui.widgets.layouts import clear, column, row


class CorrectionPanel(Panel):
    def __init__(self, controller: FightController, calculation: Calculation) -> None:
        super().__init__("Correct a roll", str(calculation), "Correct it")
        self._controller, self._calculation = controller, calculation
        self._correction: Correction | None = None
        self.dice = QLineEdit(placeholderText=calculation.die)
        self.dice.setMaximumWidth(70)
        self.dice.setAccessibleName("The dice as they really fell")
        self._preview = column(spacing=4)
        self.body.addLayout(row(label("The dice really showed"), self.dice, None))
        self.body.addLayout(self._preview)
        self.setFocusProxy(self.dice)
        self.dice.textChanged.connect(self._recalculate)
        controller.fight_changed.connect(self._recalculate)
        self._recalculate()

    def perform(self) -> bool:
        correction = self._correction
        self._controller.fight_changed.disconnect(self._recalculate)
        if correction:
            self._controller.do(lambda: self._controller.session.correct(correction))
        return True

    def _recalculate(self) -> None:
        text, self._correction = self.dice.text().strip(), None
        clear(self._preview)
        try:
            self._correction = self._controller.session.correction(self._calculation.key, text) if text else None
            self.refuse("")
        except TiltyardError as error:
            self.refuse(str(error))
        assert self.primary is not None
        self.primary.setEnabled(self._correction is not None)
        if self._correction:
            self._show(self._correction)

    def _show(self, correction: Correction) -> None:
        dropped = {"later answers": correction.dropped_answers, "of your edits": correction.dropped_edits}
        lost = [f"{count} {what} would not be used." for what, count in dropped.items() if count]
        sections = {
            "It would read": correction.result,
            "What would change": correction.changes or ["Nobody's state."],
            "Play would go on from": [
                f"{capital(correction.stops_at)}.",
                *lost,
                "One undo brings back the fight as it is now.",
            ],
        }
        for heading, lines in sections.items():
            self._preview.addSpacing(6)
            self._preview.addWidget(label(heading, "heading"))
            self._preview.addWidget(label("\n".join(lines), wrap=True))
