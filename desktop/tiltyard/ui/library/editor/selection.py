"""What is shown while several entries are selected: their comparison, and a form that changes them all."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from tiltyard.rules.core.schema.catalog import CREATURES, Kind
from tiltyard.rules.core.schema.fields import Field, Many, Values, fields_of
from tiltyard.rules.registry import System
from tiltyard.services.library import Entry
from tiltyard.ui.library.editor.comparison import Comparison
from tiltyard.ui.library.editor.sections import Section
from tiltyard.ui.library.workspace import Workspace, list_names
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.form import common_values
from tiltyard.ui.widgets.labels import ElidingLabel, label, tooltip
from tiltyard.ui.widgets.layouts import FlowLayout, clear, column, row, scrolling

MAX_TAGS = 30


def _without_lists(fields: Iterable[Field]) -> list[Field]:
    """Return the fields that are not lists, since setting a list on all would wipe each entry's own."""
    return [field for field in fields if not isinstance(field, Many)]


class SelectionPanel(Section):
    def __init__(self, workspace: Workspace, system: System, kind: Kind, tools: list[QWidget]) -> None:
        super().__init__(workspace, system)
        self._entries: Sequence[Entry] = ()
        self._title, self._names = label(role="title"), ElidingLabel(role="muted")
        self._comparison = Comparison()
        self._new_tag = QLineEdit(placeholderText="Type a tag for all, then Enter")
        self._new_tag.setAccessibleName("Tag for all")
        self._new_tag.setMaximumWidth(226)
        self._new_tag.returnPressed.connect(self._add_tags)
        self._kind, self._chips, self._for_all = kind, FlowLayout(spacing=6), QWidget()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("What to do with the selection")
        self.tabs.addTab(self._comparison, "Compare")
        self.tabs.addTab(scrolling(self._for_all), "Edit all")
        heading = column(row(self._title, None, *tools, spacing=2), self._names, spacing=0)
        column(heading, self.tabs, on=self, margin=(18, 12, 12, 12))
        self.tabs.currentChanged.connect(self._show_tab)

    @property
    def _ids(self) -> list[str]:
        return [entry.id for entry in self._entries]

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.display(False)

    def display(self, is_other: bool) -> None:
        self._title.setText(f"{len(self._entries):,} selected")
        self._names.setText(list_names(self._entries))
        self._show_tab()

    def _show_tab(self) -> None:
        """Fill the tab that is open. The other would double the wait."""
        if self.tabs.currentWidget() is self._comparison:
            self._comparison.compare(self.library, self._entries)
            return
        if not self.forms:
            self._make_forms()
        self.forms[0].set_values(common_values([entry.values for entry in self._entries]))
        for form in self.forms[1:]:
            form.set_values(common_values([entry.loadout().values for entry in self._entries]))
        self._show_tags()

    def _make_forms(self) -> None:
        chips = QWidget()
        chips.setLayout(self._chips)
        save = partial(self._save, self.library.entries.update)
        form = self.saving_form(_without_lists(self._kind.fields), save, live=False)
        parts: list[QWidget] = [label("Tags", "heading"), self._new_tag, chips, form]
        if self._kind.key == CREATURES:
            equip = partial(self._save, self.library.creatures.update_loadout)
            gear = self.saving_form(_without_lists(fields_of(self.system.catalog.loadout)), equip, live=False)
            parts += [label("Usual loadout", "heading"), gear]
        column(*parts, None, on=self._for_all, margin=(0, 12, 0, 0))

    def _show_tags(self) -> None:
        clear(self._chips)
        for tag, count in Counter(tag for entry in self._entries for tag in entry.tags).most_common(MAX_TAGS):
            chip = button(
                tag if count == len(self._entries) else f"{tag} ({count})", partial(self._tag, [], [tag]), "close"
            )
            chip.setAccessibleName(f"Remove the tag {tag}")
            chip.setToolTip(tooltip(f"Remove “{tag}” from all"))
            self._chips.addWidget(chip)

    def _add_tags(self) -> None:
        self._tag(self._new_tag.text().split(","), [])
        self._new_tag.clear()

    def _tag(self, add: list[str], remove: list[str]) -> None:
        with self.workspace.attempt(), self.workspace.in_bulk():
            self.library.entries.tag(self._ids, add, remove)

    def _save(self, update: Callable[[list[str], Values], object], changes: Values) -> None:
        with self.workspace.in_bulk():
            update(self._ids, changes)
            return
        self.display(False)  # it was cancelled
