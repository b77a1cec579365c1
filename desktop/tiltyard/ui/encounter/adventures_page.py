"""The Adventures page."""

from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Adventure, Adventures
from tiltyard.services.library import ADVENTURES
from tiltyard.ui.encounter.descriptions import Descriptions
from tiltyard.ui.encounter.document_page import DocumentPage
from tiltyard.ui.encounter.playing_order import PlayingOrder
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.widgets.layouts import column

HELP = "An adventure keeps encounters in playing order, with text to read aloud and your own notes."
KIND = Kind(ADVENTURES, "Adventures", "adventure", Adventure, "adventure", HELP)


class AdventuresPage(DocumentPage):
    def __init__(self, workspace: Workspace, system: System) -> None:
        super().__init__(workspace, system, KIND)
        self._playing_order = PlayingOrder(self.workspace, system)
        descriptions = Descriptions(self.workspace, system, Adventures(self.library).set_read_aloud, side_by_side=True)
        self.sections += [self._playing_order, descriptions]
        box = column(*self.sections, on=self.detail, margin=(18, 12, 12, 12), spacing=14)
        box.setStretch(1, 3)
        box.setStretch(2, 2)
        self.addActions(self._playing_order.commands)
        self._playing_order.play_requested.connect(self.play_requested)

    def enable_commands(self) -> None:
        super().enable_commands()
        if self.entry is None:
            for command in self._playing_order.commands:
                command.setEnabled(False)
