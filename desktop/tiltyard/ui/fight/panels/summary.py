"""The end of a fight: how everyone came out of it, and what they carry home."""

from itertools import groupby

from PySide6.QtWidgets import QCheckBox

from tiltyard.services.fight import report, sources
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.panels.drawer import Panel
from tiltyard.ui.widgets.actions import Slot, button
from tiltyard.ui.widgets.labels import ElidingLabel, label, literal
from tiltyard.ui.widgets.layouts import column, row


class SummaryPanel(Panel):
    def __init__(self, controller: FightController, save_log: Slot) -> None:
        super().__init__("Summary", report.headline(controller.session), "End the fight" if controller.live else "")
        self._controller = controller
        self.creatures: dict[str, QCheckBox] = {}
        self.fields: dict[str, QCheckBox] = {}
        for side, outcomes in groupby(report.outcomes(controller.session), key=lambda each: each.side):
            self.body.addWidget(label(side, "heading"))
            for each in outcomes:
                line = row(ElidingLabel(each.name), label(each.card.numbers, "strong"))
                line.setStretch(0, 1)
                state = [row(label(each.state, "caption", wrap=True), margin=(12, 0, 0, 0))] if each.state else []
                self.body.addLayout(column(line, *state, spacing=0))
        for heading, notes in report.takeaways(controller.session).items():
            self.body.addSpacing(6)
            self.body.addWidget(label(heading, "heading"))
            for note in notes:
                self.body.addWidget(label(note, wrap=True))
        if controller.live:
            self._offer_to_carry()
        self.body.setSpacing(5)
        self.footer.insertWidget(0, button("Save the log…", save_log, "log"))
        controller.fight_changed.connect(self.done)

    def _offer_to_carry(self) -> None:
        carriers = sources.lasting_combatants(self._controller.library, self._controller.session)
        if not carriers:
            return
        for heading, boxes, names in (
            ("Carry into the next fight", self.fields, self._controller.session.system.catalog.lasting),
            ("For", self.creatures, {id: combatant.name for id, combatant in carriers.items()}),
        ):
            self.body.addSpacing(6)
            self.body.addWidget(label(heading, "heading"))
            for key, name in names.items():
                boxes[key] = QCheckBox(literal(name))
                boxes[key].setChecked(True)
                self.body.addWidget(boxes[key])

    def perform(self) -> bool:
        return self._controller.do(self._finish)

    def _finish(self) -> None:
        creatures, fields = ([key for key in each if each[key].isChecked()] for each in (self.creatures, self.fields))
        sources.save_lasting_state(self._controller.library, self._controller.session, creatures, fields)
        self._controller.session.set_finished(True)
