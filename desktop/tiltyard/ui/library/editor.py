"""The editor of one entry. Its name and figures stay in view while the rest scrolls."""

from PySide6.QtWidgets import QWidget

from tiltyard.rules.core.kinds import Kind
from tiltyard.rules.core.system import CREATURES, HOUSE_RULES
from tiltyard.rules.registry import AnySystem
from tiltyard.services.library import Entry
from tiltyard.ui.balance.duel_section import duel_sections
from tiltyard.ui.library.bench import bench_sections
from tiltyard.ui.library.condition import ConditionSection
from tiltyard.ui.library.header import Header
from tiltyard.ui.library.lineage import CampaignSection, VariantLine
from tiltyard.ui.library.loadouts import LoadoutsSection
from tiltyard.ui.library.section import Section
from tiltyard.ui.library.sections import HouseRulesSection, NotesSection, UsesSection, ValuesSection
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.widgets.figures import FigureStrip
from tiltyard.ui.widgets.form.record_form import legend_label
from tiltyard.ui.widgets.layouts import column, scrolling


class EntryEditor(QWidget):
    def __init__(self, workspace: Workspace, system: AnySystem, kind: Kind, tools: list[QWidget]) -> None:
        super().__init__()
        self.entry: Entry | None = None
        self.header = Header(workspace, system, kind, tools)
        self.figures = FigureStrip(system)
        self.loadouts = LoadoutsSection(workspace, system) if kind.key == CREATURES else None
        body = [
            *self._numbers(workspace, system, kind),
            *duel_sections(workspace, system, kind, self.loadouts),
            NotesSection(workspace, system),
            UsesSection(workspace, system),
        ]
        bench = bench_sections(workspace, system, kind)
        self._sections = [self.header, *body, *bench]
        content = QWidget()
        box = column(on=content, margin=(18, 0, 12, 12), spacing=6)
        legend = [legend_label()] if any(field.ours for field in kind.fields) else []
        top = column(self.header, self.figures, margin=(18, 12, 12, 0))
        column(top, scrolling(content), *bench, on=self, spacing=10).setStretch(1, 1)
        for part in (*body, *legend):
            box.addWidget(part)
        box.addStretch(1)
        self.figures.hide()

    def show_entry(self, entry: Entry) -> None:
        is_other = self.entry is None or self.entry.id != entry.id
        self.entry = entry
        for section in self._sections:
            section.show_entry(entry, is_other)

    def commit(self) -> None:
        if self.entry:
            for section in self._sections:
                section.commit()

    def leave(self) -> None:
        """Finish with the entry on show."""
        if self.entry:
            for section in self._sections:
                section.leave()
        self.entry = None

    def _numbers(self, workspace: Workspace, system: AnySystem, kind: Kind) -> list[Section]:
        if kind.key == HOUSE_RULES:
            return [HouseRulesSection(workspace, system), ValuesSection(workspace, system, kind.fields)]
        if self.loadouts is None:
            return [ValuesSection(workspace, system, kind.fields)]
        self.loadouts.figured.connect(self.figures.set_figures)
        return [
            VariantLine(workspace, system),
            ConditionSection(workspace, system),
            ValuesSection(workspace, system, [field for field in kind.fields if not field.advanced]),
            self.loadouts,
            ValuesSection(workspace, system, [field for field in kind.fields if field.advanced]),
            CampaignSection(workspace, system),
        ]
