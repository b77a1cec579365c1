"""One part of an entry's editor."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.fields import Field, Values
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry
from tiltyard.ui.library.saved_text import SavedText
from tiltyard.ui.library.workspace import Workspace, error_sentence
from tiltyard.ui.widgets.form import RecordForm


class Section(QWidget):
    """The base of an editor's parts. A subclass implements `display`, and lists its `forms` and `texts`."""

    entry: Entry

    def __init__(self, workspace: Workspace, system: System) -> None:
        super().__init__()
        self.workspace = workspace
        self.library = workspace.library
        self.system = system
        self.forms: list[RecordForm] = []
        self.texts: list[SavedText] = []

    def show_entry(self, entry: Entry, is_other: bool) -> None:
        """Show an entry. `is_other` is false when the same entry has merely changed."""
        self.entry = entry
        self.display(is_other)

    def display(self, is_other: bool) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        for each in self.forms:
            each.commit()
        for text in self.texts:
            text.commit()

    def leave(self) -> None:
        """Save what is being typed and reset the forms, before another entry is shown."""
        self.commit()
        for form in self.forms:
            form.start_afresh()

    def saving_form(
        self, fields: Iterable[Field], save: Callable[[Values], object], *, live: bool = True
    ) -> RecordForm:
        """Make a form whose edits go to `save`. If that refuses one, the form shows what is stored and says why."""
        form = RecordForm(fields, entries=self.workspace.provider(self.system), live=live, legend=False)

        def edited(name: str, value: Any) -> None:
            try:
                save({name: value})
            except TiltyardError as error:
                self.display(False)
                form.refuse(name, error_sentence(error))

        form.edited.connect(edited)
        self.forms.append(form)
        return form
