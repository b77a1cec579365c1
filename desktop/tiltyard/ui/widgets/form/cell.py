"""One field of a form: its caption, its editor, its reset button, and why a value was refused."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from tiltyard.rules.core.schema.fields import Field, Number
from tiltyard.rules.registry import explain_field
from tiltyard.ui.icons import icon
from tiltyard.ui.theme import restyle, set_role
from tiltyard.ui.widgets.actions import icon_button
from tiltyard.ui.widgets.form.editor import CAPTION_HEIGHT, Editor
from tiltyard.ui.widgets.form.simple import caption_of
from tiltyard.ui.widgets.labels import ElidingLabel, tooltip
from tiltyard.ui.widgets.layouts import column, row

OURS = "Tiltyard's own, not from the game's text."


def hint_of(field: Field) -> str:
    title = f"{field.label}, {field.span}" if isinstance(field, Number) else field.label
    return "\n".join(filter(None, [title, explain_field(field), OURS * field.ours]))


class Cell(QWidget):
    reset = Signal()

    def __init__(self, editor: Editor, *, captioned: bool = True) -> None:
        super().__init__()
        self.editor = editor
        self.refusal = ""
        self._captioned = captioned
        self._reset: QToolButton | None = None
        self._caption = ElidingLabel(caption_of(editor.field), "caption")
        self._caption.setFixedHeight(CAPTION_HEIGHT)
        self.setToolTip(tooltip(hint_of(editor.field)))
        if editor.captioned:
            self._heading = row(self._caption, spacing=2)
            column(self._heading, editor, on=self, spacing=1)
            self._caption.setVisible(self._captioned)
        else:
            self._heading = row(editor, on=self, spacing=2)
            self._caption.setParent(self)  # or it would be a window of its own, and outlive the form
            self._caption.hide()

    def hide_caption(self) -> None:
        self._captioned = False
        self._caption.hide()

    def align_with_captions(self, beside: bool) -> None:
        """Drop a check box, which has no caption over it, to the level of its neighbors' controls."""
        if not self.editor.captioned:
            self._heading.setContentsMargins(0, (CAPTION_HEIGHT + 3) * beside, 0, 0)

    def refuse(self, message: str) -> None:
        self.refusal = message
        restyle(self.editor.control, "refused", bool(message))

    def mark(self, reset_hint: str) -> None:
        """Mark the field as differing from a base, with a reset button. An empty `reset_hint` removes the mark."""
        marked = self._caption if self.editor.captioned else self.editor.control
        set_role(marked, "changed" if reset_hint else "caption")
        if self.editor.captioned:
            self._caption.setVisible((self._captioned and not self.editor.has_headings) or bool(reset_hint))
        if reset_hint and not self._reset:
            self._reset = self._reset_button()
        if self._reset:
            self._reset.setVisible(bool(reset_hint))
            self._reset.setToolTip(tooltip(reset_hint))

    def _reset_button(self) -> QToolButton:
        widget = icon_button("undo", f"Reset {self.editor.field.label}", self.reset.emit)
        widget.setIcon(icon("undo", "note"))
        widget.setIconSize(QSize(13, 13))
        widget.setFixedSize(CAPTION_HEIGHT, CAPTION_HEIGHT)
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_role(widget, "tiny")
        self._heading.addWidget(widget)
        self._heading.addStretch(1)
        return widget
