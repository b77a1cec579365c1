"""The About box."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from tiltyard import __version__
from tiltyard.rules.registry import SYSTEMS
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.widgets.labels import IconLabel, label
from tiltyard.ui.widgets.layouts import column, row


class AboutBox(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About")
        name = column(None, label("Tiltyard", "title"), label(f"Version {__version__}", "muted"), None, spacing=0)
        purpose = label("Prepare NPCs and run tabletop fights by the rules. It never uses the network.", wrap=True)
        box = column(row(IconLabel("app", size=64), name, None, spacing=14), purpose, spacing=14)
        for game in SYSTEMS:
            box.addLayout(column(label(game.name, "heading"), label(game.catalog.credit, wrap=True), spacing=2))
        box.addWidget(
            label(f"Built with Qt {qVersion()} and PySide6, under the GNU LGPL version 3.", "muted", wrap=True)
        )
        self.cancel.setText("Close")
        self.setFixedSize(440, self.lay_out(box).totalHeightForWidth(440))
