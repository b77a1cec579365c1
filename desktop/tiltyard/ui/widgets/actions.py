"""One-line constructors for actions and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QToolButton

from tiltyard.ui.icons import icon
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.labels import as_written, literal, tooltip

Slot = Callable[[], object]
ICON_COLORS = {"primary": "on_accent", "quiet": "accent", "danger": "danger"}
_MAX_STEP_LENGTH = 60


def action(parent: QObject, text: str, slot: Slot, keys: str = "", icon_name: str = "") -> QAction:
    """Make an action. Spaces separate several `keys`. “&” marks a mnemonic, so pass a GM's words through `literal`."""
    command = QAction(text, parent)
    command.setShortcuts([QKeySequence(each) for each in keys.split()])
    if icon_name:
        command.setIcon(icon(icon_name))
    _set_tooltip(command, as_written(text))
    command.triggered.connect(lambda: slot())
    return command


def name_step(command: QAction, verb: str, step: str) -> None:
    """Make an Undo or Redo action say which step it would act on."""
    short = step if len(step) <= _MAX_STEP_LENGTH else step[:_MAX_STEP_LENGTH] + "…"
    command.setText(f"&{verb} {literal(short)}".strip())
    _set_tooltip(command, f"{verb} {step}".strip())


def _set_tooltip(command: QAction, words: str) -> None:
    keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    command.setToolTip(tooltip(f"{words} ({keys})" if keys else words))


def button(text: str, slot: Slot | None = None, icon_name: str = "", role: str = "") -> QPushButton:
    """Make a push button. `role` is "primary", "quiet" or "danger"."""
    widget = QPushButton(literal(text))
    widget.setAutoDefault(False)
    set_role(widget, role)
    if icon_name:
        widget.setIcon(icon(icon_name, ICON_COLORS.get(role, "text")))
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def button_for(command: QAction, icon_name: str = "", role: str = "") -> QPushButton:
    """Make a push button with an action's text, tooltip and enabled state."""
    widget = button(as_written(command.text()), command.trigger, icon_name, role)
    widget.setToolTip(command.toolTip())
    widget.setEnabled(command.isEnabled())
    command.enabledChanged.connect(widget.setEnabled)
    return widget


def separator(parent: QObject) -> QAction:
    line = QAction(parent)
    line.setSeparator(True)
    return line


def icon_button(icon_name: str, name: str, slot: Slot | None = None) -> QToolButton:
    """Make a button that is only an icon. `name` is its tooltip, and what a screen reader says."""
    widget = QToolButton()
    widget.setIcon(icon(icon_name, "muted"))
    widget.setToolTip(tooltip(name))
    widget.setAccessibleName(name)
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def action_button(command: QAction, *, text: bool = False) -> QToolButton:
    """Make a tool button that follows an action's icon, tooltip and state."""
    widget = QToolButton()
    widget.setDefaultAction(command)
    widget.setIconSize(QSize(18, 18))
    widget.setAccessibleName(command.iconText())
    if text:
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return widget
