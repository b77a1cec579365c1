"""The folded parts of a row that can differ from its creature: condition, numbers and gear."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tiltyard.rules.core.engine.combatants import creature_figures, make_combatant
from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Among, Field, Flag, Values, field_of, fields_of
from tiltyard.services.encounter import Row
from tiltyard.services.library import Entry
from tiltyard.ui.encounter.controller import BuilderController
from tiltyard.ui.widgets.figures import FigureStrip
from tiltyard.ui.widgets.form import MIXED, RecordForm
from tiltyard.ui.widgets.panels import Fold


def agreed(records: Sequence[Values]) -> Values:
    """What several records have in common, with MIXED wherever they differ."""
    names = {name for record in records for name in record}
    return {
        name: records[0].get(name) if all(each.get(name) == records[0].get(name) for each in records) else MIXED
        for name in names
    }


class Overrides(Fold):
    """Opens by itself for a selection that uses it. Its form is built when it first opens."""

    part: str  # the attribute of a Row
    title: str

    def __init__(self, controller: BuilderController, fields: Sequence[Field]) -> None:
        super().__init__(self.title)
        self.controller = controller
        self.form: RecordForm | None = None
        self._fields = fields
        self.toggled.connect(self._opened)

    def base(self, row: Row) -> Values:
        """The row's values with no override."""
        raise NotImplementedError

    def override(self, changes: Values) -> None:
        raise NotImplementedError

    def reset(self, id: str, rows: list[str], names: Sequence[str]) -> None:
        raise NotImplementedError

    def creature(self, row: Row) -> Entry | None:
        """For a place, whoever would fill it."""
        entrant = self.controller.rehearsal.entrants.get(row.id)
        return self.controller.library.entries.find(
            entrant.source.creature if entrant and entrant.source else row.creature
        )

    def start_afresh(self) -> None:
        if self.form:
            self.form.start_afresh()
        self.suggest_open(bool(self._used()))

    def refresh(self) -> None:
        used, rows = self._used(), self.controller.rows
        self.summary.setText(", ".join(field.label for field in self._fields if field.name in used))
        if self.form and self.is_open and rows:
            bases = [self.base(row) for row in rows]
            self.form.set_values(
                agreed([base | getattr(row, self.part) for row, base in zip(rows, bases, strict=True)])
            )
            shared = {name: value for name, value in agreed(bases).items() if value is not MIXED}
            self.form.set_base(shared, "the library", used)

    def _used(self) -> set[str]:
        return {name for row in self.controller.rows for name in getattr(row, self.part)}

    def _opened(self, is_open: bool) -> None:
        if is_open and not self.form:
            self.form = self.controller.form(self._fields, self._save)
            self.form.reset_requested.connect(
                lambda name: self.controller.do(self.reset, self.controller.selection, [name])
            )
            self.body.addWidget(self.form)
        self.refresh()

    def _save(self, name: str, value: Any) -> None:
        """A value that is set back to the library's is an override no longer."""
        controller = self.controller
        label = next(field.label for field in self._fields if field.name == name)
        with controller.library.edit(
            f"Change {label} of {controller.who}", (controller.id, self.part, name, *controller.selection)
        ):
            self.override({name: value})
            needless = defaultdict(list)
            for row in map(controller.encounters.plan(controller.id).row, controller.selection):
                base, own = self.base(row), getattr(row, self.part)
                needless[tuple(key for key in own if key in base and own[key] == base[key])].append(row.id)
            for names, rows in needless.items():
                self.reset(controller.id, rows, names)


def _starting(fields: Sequence[Field]) -> list[Field]:
    """The game's wounds and conditions come first, with Hidden among them. Groups that all games have are folded."""
    # What points at another combatant can only come about in the fight.
    offered = [field for field in fields if not isinstance(field, Among) and field.name != "hidden"]
    folded = {field.group for field in fields_of(Combatant)}
    flags = [field for field in offered if isinstance(field, Flag) and field.group not in folded]
    hidden = replace(field_of(Combatant, "hidden"), group=flags[0].group if flags else "")
    offered.insert(offered.index(flags[0]) if flags else 0, hidden)
    return [replace(field, advanced=True) if field.group in folded else field for field in offered]


class Condition(Overrides):
    part, title = "now", "Starting condition"

    def __init__(self, controller: BuilderController) -> None:
        super().__init__(controller, _starting(controller.system.combat.combatant.status_fields()))

    def base(self, row: Row) -> Values:
        entrant, creature = self.controller.rehearsal.entrants.get(row.id), self.creature(row)
        if not (entrant and creature and self.controller.rehearsal.cards):
            return {field.name: field.dump(field.fresh()) for field in self._fields}
        carried = {"player": creature.party} | (creature.now if creature.carries_state else {})
        combatant = make_combatant(self.controller.system.combat, replace(entrant, now=carried))
        return {field.name: field.dump(getattr(combatant, field.name)) for field in self._fields}

    def override(self, changes: Values) -> None:
        self.controller.encounters.update_now(self.controller.id, self.controller.selection, changes)

    def reset(self, id: str, rows: list[str], names: Sequence[str]) -> None:
        self.controller.encounters.reset_now(id, rows, names)


class Numbers(Overrides):
    part, title = "stats", "Numbers"

    def __init__(self, controller: BuilderController) -> None:
        super().__init__(controller, controller.system.catalog.kind(CREATURES).fields)
        self._figures = FigureStrip(controller.system)
        self.body.addWidget(self._figures)

    def refresh(self) -> None:
        super().refresh()
        controller = self.controller
        alone = (
            self.is_open and len(controller.selection) == 1 and controller.selection[0] in controller.rehearsal.cards
        )
        entrant = controller.rehearsal.entrants[controller.selection[0]] if alone else None
        figures = (
            creature_figures(controller.system.combat, controller.rehearsal.rules, entrant.stats, entrant.loadout)
            if entrant
            else []
        )
        self._figures.set_figures(figures)

    def base(self, row: Row) -> Values:
        return creature.values if (creature := self.creature(row)) else {}

    def override(self, changes: Values) -> None:
        self.controller.encounters.override_stats(self.controller.id, self.controller.selection, changes)

    def reset(self, id: str, rows: list[str], names: Sequence[str]) -> None:
        self.controller.encounters.reset_stats(id, rows, names)


class Gear(Overrides):
    part, title = "gear", "Gear"

    def __init__(self, controller: BuilderController) -> None:
        super().__init__(controller, fields_of(controller.system.catalog.loadout))

    def base(self, row: Row) -> Values:
        return creature.loadout(row.loadout).values if (creature := self.creature(row)) else {}

    def override(self, changes: Values) -> None:
        self.controller.encounters.override_gear(self.controller.id, self.controller.selection, changes)

    def reset(self, id: str, rows: list[str], names: Sequence[str]) -> None:
        self.controller.encounters.reset_gear(id, rows, names)
