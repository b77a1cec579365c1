"""The test bench, at the foot of an editor. It stays in view, and follows the entry's numbers as they are typed."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import Kind
from tiltyard.rules.core.schema.fields import Field, Values
from tiltyard.rules.registry import System
from tiltyard.services.blow_tester import BlowTester, places_for
from tiltyard.ui.library.section import Section
from tiltyard.ui.library.workspace import Workspace, sentence
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.energy_chart import EnergyChart
from tiltyard.ui.widgets.fitted_scroll_area import FittedScrollArea
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, frame
from tiltyard.ui.widgets.panels import Fold

_SHUT = "bench.shut"
_IN_VIEW = 3  # the first fields, besides the subjects


def bench_sections(workspace: Workspace, system: System, kind: Kind) -> list["BlowTesterSection"]:
    """One, if the game has a bench with a place for this kind."""
    return [BlowTesterSection(workspace, system, own) for own in places_for(system, kind.key)[:1]]


def _compact(bench: BlowTester, own: Field) -> list[Field]:
    """Few fields in view and the rest in one fold, to leave room for the editor. `own` holds the entry on show."""
    shown = [*bench.fields[:_IN_VIEW], *bench.subjects, own]
    asked = [field for field in bench.fields if field != own or own not in bench.subjects]
    return [replace(field, group="" if field in shown else "More", advanced=field not in shown) for field in asked]


class BlowTesterSection(Section):
    def __init__(self, workspace: Workspace, system: System, own: Field) -> None:
        super().__init__(workspace, system)
        self._bench = BlowTester(self.library, system)
        self._values: Values = {}
        self.form = RecordForm(_compact(self._bench, own), entries=workspace.provider(system), legend=False)
        self.forms = [self.form]
        self.verdict, self._working = label(role="strong", wrap=True), label(role="caption", wrap=True)
        self.verdict.setAccessibleName("Result")
        self.chart = EnergyChart()
        content, card = QWidget(), frame()
        column(self.form, self.verdict, self._working, self.chart, on=content, spacing=4)
        self.fold = Fold("Test bench", FittedScrollArea(content), is_open=not self.library.settings.get(_SHUT, False))
        column(self.fold, on=card, margin=(10, 4, 10, 4))
        column(card, on=self, margin=(18, 0, 12, 10))
        self.form.edited.connect(self._choose)
        self.fold.toggled.connect(self._fold)

    def display(self, is_other: bool) -> None:
        if is_other:
            self._values = self._bench.with_entry(self._bench.setting(), self.entry)
        self.form.set_values(self._values)
        self._prove()

    def _choose(self, name: str, value: Any) -> None:
        self._values[name] = value
        with self.workspace.attempt():
            self._bench.choose({name: value})
        self._prove()

    def _fold(self, is_open: bool) -> None:
        self.library.settings.set(_SHUT, not is_open)
        self._summarise()

    def _prove(self) -> None:
        try:
            blow = self._bench.prove(self._values)
            said = blow.sentence
        except TiltyardError as error:
            blow, said = None, sentence(error)
        set_role(self.verdict, "strong" if blow else "muted")
        self.verdict.setText(said)
        self._working.setText(f"Joules: {blow.working}" if blow else "")
        self.chart.show_blow(blow)
        self._summarise()

    def _summarise(self) -> None:
        self.fold.summary.setText("" if self.fold.is_open else self.verdict.text())
