"""The Play button, with the reason when it cannot be pressed, and room for other commands."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from tiltyard.ui.encounter.controller import BuilderController
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import action_button, button
from tiltyard.ui.widgets.labels import ElidingLabel, IconLabel, tooltip
from tiltyard.ui.widgets.layouts import row


class PlayBar(QWidget):
    def __init__(self, controller: BuilderController, play: QAction, *others: QWidget) -> None:
        super().__init__()
        self._controller, self._command = controller, play
        self._mark = IconLabel("warning", "warning")
        self._reason = ElidingLabel(role="muted")
        self._reason.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._play = button("Play", play.trigger, "play", "primary")
        self._play.setMinimumWidth(96)
        self._commands = row(spacing=2)
        row(None, self._mark, self._reason, self._commands, *others, self._play, on=self)
        controller.changed.connect(self._refresh)

    def add_command(self, command: QAction) -> None:
        self._commands.addWidget(action_button(command, text=True))

    def _refresh(self) -> None:
        preview = self._controller.preview
        remark = preview.problem or " ".join(preview.notices)
        self._reason.setText(remark)
        set_role(self._reason, "strong" if preview.problem and self._controller.plan.rows else "muted")
        self._mark.setVisible(bool(remark and self._controller.plan.rows))
        self._play.setEnabled(not preview.problem)
        self._play.setAccessibleDescription(remark)
        self._play.setToolTip(tooltip(preview.problem) or self._command.toolTip())
