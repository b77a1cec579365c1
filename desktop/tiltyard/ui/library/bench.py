"""The test bench, at the foot of an editor. It stays in view, and follows the entry's numbers as they are typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.fields import Field, Values
from tiltyard.rules.core.kinds import Kind
from tiltyard.rules.registry import AnySystem
from tiltyard.services.bench import Bench, places_for
from tiltyard.ui.library.section import Section
from tiltyard.ui.library.workspace import Workspace, sentence
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.joules import JouleChart
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, frame
from tiltyard.ui.widgets.panels import Fold

_SHUT = "bench.shut"
_IN_VIEW = 3  # of each group's fields


def bench_sections(workspace: Workspace, system: AnySystem, kind: Kind) -> list["BenchSection"]:
    """One, if the game has a bench with a place for this kind."""
    return [BenchSection(workspace, system)] if places_for(system, kind.key) else []


def _compact(fields: Sequence[Field]) -> list[Field]:
    """Without headings, and with all but the first few of each group in one fold, to leave room for the editor."""
    shown = []
    for group in dict.fromkeys(field.group for field in fields):
        shown += [field for field in fields if field.group == group][:_IN_VIEW]
    return [replace(field, group="", advanced=field not in shown) for field in fields]


class BenchSection(Section):
    def __init__(self, workspace: Workspace, system: AnySystem) -> None:
        super().__init__(workspace, system)
        self._bench = Bench(self.library, system)
        self._values: Values = {}
        self.form = RecordForm(_compact(self._bench.fields), entries=workspace.provider(system), legend=False)
        self.forms = [self.form]
        self.verdict, self._working = label(role="strong", wrap=True), label(role="caption", wrap=True)
        self.verdict.setAccessibleName("Result")
        self.chart = JouleChart()
        content, card = QWidget(), frame()
        column(self.form, self.verdict, self._working, self.chart, on=content, spacing=4)
        self.fold = Fold("Test bench", content, is_open=not self.library.settings.get(_SHUT, False))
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
            proof = self._bench.prove(self._values)
            said = proof.sentence
        except TiltyardError as error:
            proof, said = None, sentence(error)
        set_role(self.verdict, "strong" if proof else "muted")
        self.verdict.setText(said)
        self._working.setText(proof.working if proof else "")
        self.chart.show_proof(proof)
        self._summarise()

    def _summarise(self) -> None:
        self.fold.summary.setText("" if self.fold.is_open else self.verdict.text())
