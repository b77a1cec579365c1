"""The switch that makes individuals of those who are added, and its folded options."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tiltyard.rules.core.schema.fields import field_of
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES
from tiltyard.rules.registry import System
from tiltyard.services.encounter.individuals import (
    LOADOUT,
    NUMBERS,
    PARTS,
    TABLE_TAGS,
    WEIGHT,
    IndividualMaker,
    Variety,
    remember,
    remembered,
)
from tiltyard.services.library import Entry, Library
from tiltyard.ui.widgets.actions import icon_button
from tiltyard.ui.widgets.chooser import Chooser
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.labels import ElidingLabel, tooltip
from tiltyard.ui.widgets.layouts import clear, column, row

_HELP = "Gives each a name, a look, a loadout, numbers of their own and pocket loot, from the random tables."


class VarietyPicker(QWidget):
    """The switch. Its owner lays out `options` beneath it. Every choice is remembered in the library at once."""

    changed = Signal()

    def __init__(self, library: Library, system: System) -> None:
        super().__init__()
        self._library, self._system, self._creature = library, system, ""
        self.box = QCheckBox("Individuals")
        self.box.setToolTip(tooltip(_HELP))
        self.unfold = icon_button("settings", "How individuals differ")
        self.unfold.setCheckable(True)
        self.options = QWidget()
        self.options.hide()
        self.parts: dict[str, QCheckBox] = {}
        self.tables: dict[str, Chooser] = {}
        row(self.box, self.unfold, on=self, spacing=2)
        self.box.clicked.connect(lambda: self._save(replace(self._remembered, is_on=self.box.isChecked())))
        self.unfold.toggled.connect(self._unfold)
        self.refresh()

    @property
    def variety(self) -> Variety | None:
        """How to make individuals, or None if they are not wanted."""
        return self._remembered if self.box.isChecked() else None

    def set_creature(self, id: str) -> None:
        """Show the tables and the weights of the creature that is about to be added."""
        self._creature = id
        self.refresh()

    def refresh(self) -> None:
        variety = self._remembered
        self.box.setChecked(variety.is_on)
        if self.unfold.isChecked():
            self._show_options(variety, self._library.entries.find_active(self._creature))

    @property
    def _remembered(self) -> Variety:
        return remembered(self._library, self._system)

    def _unfold(self, is_open: bool) -> None:
        if not self.parts:
            self._build()
        self.options.setVisible(is_open)
        self.refresh()

    def _build(self) -> None:
        catalog, grid = self._system.catalog, QGridLayout()
        self._whose, self._weights, self._listed = ElidingLabel(role="caption"), column(), ["nothing yet"]
        numbers = (f"{field_of(catalog.creature, name).label} ±{spread}" for name, spread in catalog.varied.items())
        names = partial(self._library.entries.names, self._system, RANDOM_TABLES)
        for place, (part, title) in enumerate(PARTS.items()):
            self.parts[part] = QCheckBox(title)
            self.parts[part].clicked.connect(self._tick)
            grid.addWidget(self.parts[part], place, 0)
            if part in TABLE_TAGS:
                self.tables[part] = Chooser(names, blank="Whichever suits the creature")
                self.tables[part].setAccessibleName(f"Table for {title.lower()}")
                self.tables[part].chosen.connect(partial(self._choose_table, part))
                grid.addWidget(self.tables[part], place, 1)
            elif part == NUMBERS:
                grid.addWidget(ElidingLabel(", ".join(numbers), "caption"), place, 1)
            else:
                grid.addLayout(self._weights, place, 1)
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(4)
        column(self._whose, grid, on=self.options, margin=(2, 0, 0, 4), spacing=4)

    def _show_options(self, variety: Variety, creature: Entry | None) -> None:
        maker = IndividualMaker(self._library, self._system, variety)
        self._whose.setText(
            f"Tables and weights for {creature.name}" if creature else "Choose a creature to set its tables."
        )
        for part, box in self.parts.items():
            box.setChecked(part in variety.parts)
        for part, chooser in self.tables.items():
            table = maker.table_for(creature, part) if creature else None
            chooser.show_key(table.id if table else "", "No table suits it" if creature and not table else "")
            chooser.setEnabled(creature is not None and part in variety.parts)
        loadouts = creature.loadouts if creature else ()
        if (listed := [self._creature, *(each.id + each.name for each in loadouts)]) != self._listed:
            self._listed = listed
            clear(self._weights)
            self.weights = RecordForm(
                [replace(WEIGHT, label=each.name, name=each.id) for each in loadouts], legend=False
            )
            self.weights.edited.connect(self._weigh)
            self._weights.addWidget(self.weights)
            self.weights.setVisible(len(loadouts) > 1)
            if len(loadouts) == 1:
                self._weights.addWidget(ElidingLabel("It has only one.", "caption"))
            if creature:
                self.weights.set_values(variety.weights_of(creature))
        self.weights.setEnabled(LOADOUT in variety.parts)

    def _tick(self) -> None:
        parts = [part for part, box in self.parts.items() if box.isChecked()]
        self._save(replace(self._remembered, parts=parts, is_on=bool(parts)))

    def _choose_table(self, part: str, id: str) -> None:
        variety = replace(self._remembered, is_on=True)
        variety.tables.setdefault(self._creature, {})[part] = id
        self._save(variety)

    def _weigh(self, loadout: str, weight: int) -> None:
        variety = replace(self._remembered, is_on=True)
        variety.weights.setdefault(self._creature, {})[loadout] = weight
        self._save(variety)

    def _save(self, variety: Variety) -> None:
        remember(self._library, self._system, variety)
        self.refresh()
        self.changed.emit()
