"""What the GM wrote about the encounter and its creatures, beside the fight."""

from tiltyard.services.fight import sources
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.panels.drawer import Panel
from tiltyard.ui.widgets.labels import label, prose

_NONE = "Read-aloud text and notes on the encounter or its creatures would appear here. Write them in the library."


class NotesPanel(Panel):
    def __init__(self, controller: FightController) -> None:
        notes = sources.notes(controller.library, controller.session)
        super().__init__("Notes", "" if notes else _NONE)
        for heading, text in notes:
            self.body.addWidget(label(heading, "heading", wrap=True))
            self.body.addWidget(prose(text))
