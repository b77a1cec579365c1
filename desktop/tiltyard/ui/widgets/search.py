"""The search box of every list."""

from PySide6.QtWidgets import QLineEdit

from tiltyard.ui.icons import icon


class SearchBox(QLineEdit):
    def __init__(self, prompt: str = "Search", name: str = "Search") -> None:
        super().__init__(placeholderText=prompt)
        self.setAccessibleName(name)
        self.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        # Qt's own clear button searches the desktop's icon themes, which can take a tenth of the app's start.
        self.clearing = self.addAction(icon("close", "muted"), QLineEdit.ActionPosition.TrailingPosition)
        self.clearing.setText("Clear the search")
        self.clearing.setVisible(False)
        self.clearing.triggered.connect(self.clear)
        self.textChanged.connect(self._offer_clearing)

    def _offer_clearing(self, text: str) -> None:
        self.clearing.setVisible(bool(text))
