"""Commands and their buttons, each made in a line."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QToolButton

from tiltyard.ui.icons import icon
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.labels import literal, tooltip

Slot = Callable[[], object]
ICON_COLORS = {"primary": "on_accent", "quiet": "accent", "danger": "danger"}
_LONGEST_STEP = 60


def action(parent: QObject, text: str, slot: Slot, keys: str = "", icon_name: str = "") -> QAction:
    """`text` may mark a mnemonic with “&”, so pass a GM's words through `literal`. Spaces part several `keys`."""
    made = QAction(text, parent)
    made.setShortcuts([QKeySequence(each) for each in keys.split()])
    if icon_name:
        made.setIcon(icon(icon_name))
    _explain(made, made.iconText())
    made.triggered.connect(lambda: slot())
    return made


def name_step(command: QAction, verb: str, step: str) -> None:
    """Have Undo or Redo say what it would act on."""
    short = step if len(step) <= _LONGEST_STEP else step[:_LONGEST_STEP] + "…"
    command.setText(f"&{verb} {literal(short)}".strip())
    _explain(command, f"{verb} {step}".strip())


def _explain(command: QAction, words: str) -> None:
    keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    command.setToolTip(tooltip(f"{words} ({keys})" if keys else words))


def button(text: str, slot: Slot | None = None, icon_name: str = "", role: str = "") -> QPushButton:
    """`role` is "primary", "quiet" or "danger"."""
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    set_role(made, role)
    if icon_name:
        made.setIcon(icon(icon_name, ICON_COLORS.get(role, "text")))
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def button_for(command: QAction, icon_name: str = "", role: str = "") -> QPushButton:
    """A button with a command's words, tooltip and state."""
    made = button(command.text().replace("&", ""), command.trigger, icon_name, role)
    made.setToolTip(command.toolTip())
    made.setEnabled(command.isEnabled())
    command.enabledChanged.connect(made.setEnabled)
    return made


def separator(parent: QObject) -> QAction:
    made = QAction(parent)
    made.setSeparator(True)
    return made


def icon_button(icon_name: str, name: str, slot: Slot | None = None) -> QToolButton:
    """A bare icon. `name` is its tooltip, and what a screen reader says."""
    made = QToolButton()
    made.setIcon(icon(icon_name, "muted"))
    made.setToolTip(tooltip(name))
    made.setAccessibleName(name)
    if slot:
        made.clicked.connect(lambda: slot())
    return made


def action_button(command: QAction, *, text: bool = False) -> QToolButton:
    """A button that follows a command's icon, tooltip and state."""
    made = QToolButton()
    made.setDefaultAction(command)
    made.setIconSize(QSize(18, 18))
    made.setAccessibleName(command.iconText())
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made
