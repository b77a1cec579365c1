"""The search box of every list."""

from PySide6.QtWidgets import QLineEdit

from tiltyard.ui.icons import icon


class SearchBox(QLineEdit):
    def __init__(self, prompt: str = "Search", name: str = "Search") -> None:
        super().__init__(placeholderText=prompt)
        self.setAccessibleName(name)
        self.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        # Qt's own clear button searches the desktop's icon themes, which can take a tenth of the app's start.
        self.clear_action = self.addAction(icon("close", "muted"), QLineEdit.ActionPosition.TrailingPosition)
        self.clear_action.setText("Clear the search")
        self.clear_action.setVisible(False)
        self.clear_action.triggered.connect(self.clear)
        self.textChanged.connect(self._show_clear_action)

    def _show_clear_action(self, text: str) -> None:
        self.clear_action.setVisible(bool(text))
