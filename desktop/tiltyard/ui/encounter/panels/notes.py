"""What the GM wrote about the encounter and its creatures, beside the fight."""

from tiltyard.services.rules import sources
from tiltyard.ui.encounter.desk import Desk
from tiltyard.ui.encounter.panels.drawer import Panel
from tiltyard.ui.widgets.labels import label

_NONE = "Read-aloud text and notes on the encounter or its creatures would appear here. Write them in the library."


class NotesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        notes = sources.notes(desk.library, desk.session)
        super().__init__("Notes", "" if notes else _NONE)
        for heading, text in notes:
            self.body.addWidget(label(heading, "heading", wrap=True))
            self.body.addWidget(label(text, wrap=True))
