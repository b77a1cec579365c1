"""A long record in a list, folded to one line. Its form is made when it is first opened."""

from collections.abc import Callable
from typing import Any

from tiltyard.rules.core.fields import Field, Number, Pick, Record, Text, fields_of
from tiltyard.ui.widgets.form.editor import Editor
from tiltyard.ui.widgets.labels import capital
from tiltyard.ui.widgets.layouts import WHOLE_ROW, chain_tabs, column
from tiltyard.ui.widgets.panels import Fold

_LONG = 5  # fields


def is_long(item: Field) -> bool:
    """Whether each member of a list has many fields, of which the first can name it."""
    return type(item) is Record and len(inner := fields_of(item.record)) >= _LONG and isinstance(inner[0], Text)


class FoldedEditor(Editor):
    span = WHOLE_ROW

    def __init__(self, field: Record, make: Callable[[], Editor]) -> None:
        super().__init__(field)
        self._title, *self._others = fields_of(field.record)
        self._make = make
        self._inner: Editor | None = None
        self.fold = Fold(field.label)
        self.fold.toggled.connect(self._unfold)
        column(self.fold, on=self)

    def display(self) -> None:
        self._summarise()
        if self._inner:
            self._inner.set_value(self.value)

    def commit(self) -> None:
        if self._inner:
            self._inner.commit()

    def _unfold(self, is_open: bool) -> None:
        if is_open and self._inner is None:
            self._inner = self._make()
            self._inner.edited.connect(self._edited)
            self.fold.body.addWidget(self._inner)
            self._inner.set_value(self.value)
            chain_tabs(self)
        self._summarise()

    def _edited(self, value: Any) -> None:
        self.offer(value)
        self._summarise()

    def _summarise(self) -> None:
        self.fold.set_title(capital(self.value.get(self._title.name) or self.field.label))
        facts = (_fact(field, self.value.get(field.name)) for field in self._others)
        self.fold.summary.setText("" if self.fold.is_open else " · ".join(filter(None, facts)))


def _fact(field: Field, value: Any) -> str:
    if not value:
        return ""
    if isinstance(field, Number):
        return f"{field.label} {field.show(value)}"
    return field.show(value) if isinstance(field, Pick) else field.label if value is True else str(value)
