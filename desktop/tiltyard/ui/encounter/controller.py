"""The encounter that is being built, as every pane of the builder sees it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QObject, Signal

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.display.zone_cards import ZoneCard
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.schema.fields import Field
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Plan, Row
from tiltyard.services.encounter.start_preview import StartPreview, preview_start
from tiltyard.services.encounter.zones import cards_of_zones, squares_on_map
from tiltyard.services.maps import Maps
from tiltyard.ui.library.workspace import Workspace
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.labels import error_sentence
from tiltyard.ui.widgets.map import Token

MAX_EXCERPT = 320
CROWD, MAZE = 150, 2000  # combatants, and walls


class BuilderController(QObject):
    """Holds the open encounter and its selection, and runs the panes' edits."""

    changed = Signal()
    commit_requested = Signal()  # the selection is about to change, so whatever is half typed must be saved now
    selected = Signal()

    def __init__(self, workspace: Workspace, system: System, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.library, self.system = workspace, workspace.library, system
        self.encounters = Maps(self.library)
        self.id = ""
        self.plan = Plan()
        self.preview = StartPreview()
        self.zones: list[ZoneCard] = []  # each of the plan's, with those of its squares that are on the map
        self.selection: list[str] = []
        self.is_stale = True  # something that the encounter draws on has changed
        self._last_read = self.id, self.plan, self.preview

    @property
    def selection_name(self) -> str:
        """The selected combatant's name, or how many are selected."""
        return self.name_of(self.rows[0]) if len(self.selection) == 1 else f"{len(self.selection)} combatants"

    @property
    def excerpt(self) -> str:
        """The beginning of the read-aloud text."""
        return shorten(self.plan.read_aloud, MAX_EXCERPT, placeholder="…")

    @property
    def rows(self) -> list[Row]:
        """The selected rows."""
        by_id = {row.id: row for row in self.plan.rows}
        return [by_id[id] for id in self.selection]

    @property
    def sides(self) -> dict[str, str]:
        return {side.id: side.name for side in self.plan.sides}

    @property
    def names(self) -> dict[str, str]:
        return {row.id: self.name_of(row) for row in self.plan.rows}

    def open(self, id: str) -> None:
        """Load an encounter."""
        chosen, is_other = self.selection, id != self.id
        self.id, (self.plan, self.preview) = id, self.read(id)
        on_map = (zone | {"squares": squares_on_map(self.plan, zone)} for zone in self.plan.zones)
        self.zones = cards_of_zones(self.system, on_map, self.names)
        self.selection = [] if is_other else self._existing(chosen)
        self.changed.emit()

    def read(self, id: str) -> tuple[Plan, StartPreview]:
        """Return a plan and its start. That is previewed again only if it could differ, so typing a note is quick."""
        plan, (last, before, preview) = self.encounters.plan(id), self._last_read
        if id != last or self.is_stale or replace(before, read_aloud=plan.read_aloud) != plan:
            preview, self.is_stale = preview_start(self.library, self.system, id), False
        self._last_read = id, plan, preview
        return plan, preview

    def can_lag(self) -> bool:
        """Return whether the panes may show a change a moment late.

        They may for a crowd or a maze, if nothing has gone that a pane could be asked about, and only rows have come.
        """
        plan = self.encounters.plan(self.id)
        are_all_there = {row.id for row in plan.rows}.issuperset(row.id for row in self.plan.rows)
        return is_large(plan) and are_all_there and _parts_of(plan) == _parts_of(self.plan)

    def tokens(self) -> list[Token]:
        """Return the map's tokens. An unfilled row is an outline; Party members beyond the last place are fixed."""
        plan, preview, rows = self.plan, self.preview, {row.id: row for row in self.plan.rows}
        sides, leaders = [side.id for side in plan.sides], {side.leader for side in plan.sides}
        pictures = {id: self.library.images.get(id) for id in {each.portrait for each in preview.entrants.values()}}
        everyone: dict[str, Row | Entrant] = {**rows, **preview.entrants}
        of_row, of_stats = self.encounters.sizes(self.id), self.system.catalog.size_of
        sizes = {id: of_row(each) if isinstance(each, Row) else of_stats(each.stats) for id, each in everyone.items()}
        return [
            Token(
                id, each.name, sides.index(each.side), each.at, each.facing, preview.cards.get(id),
                portrait=pictures[each.portrait] if isinstance(each, Entrant) else None,
                leader=id in leaders, hidden=bool(each.now.get("hidden")),
                reserve=each.reserve or isinstance(each, Row), movable=id in rows,
                size=sizes[each.rides or id], rides=each.rides,
            )
            for id, each in everyone.items()
            if each.at is not None
        ]  # fmt: skip

    def select(self, ids: Iterable[str]) -> None:
        if (chosen := self._existing(ids)) != self.selection:
            self.commit_requested.emit()
            self.library.end_merge()
            self.selection = chosen
            self.selected.emit()

    def name_of(self, row: Row) -> str:
        """Return a row's name or, for a Party place, the name of whoever would fill it."""
        return self.preview.entrants[row.id].name if row.id in self.preview.entrants else row.name

    def do(self, edit: Callable[..., object], *arguments: Any, **keywords: Any) -> bool:
        """Call `edit` with the encounter's id and these arguments, and return whether it worked. A refusal is shown."""
        with self.workspace.attempt(), self.workspace.in_bulk("Changing the encounter"):
            edit(self.id, *arguments, **keywords)
            return True
        return False

    def add_rows(self, add: Callable[..., list[Row]], *arguments: Any, **keywords: Any) -> list[str]:
        """Run an edit that adds rows, as `do` does, and return their ids."""
        before = {row.id for row in self.plan.rows}
        if self.do(add, *arguments, **keywords):
            self.plan = self.encounters.plan(self.id)  # so that they can be selected before the panes have caught up
        return [row.id for row in self.plan.rows if row.id not in before]

    def form(
        self,
        fields: Sequence[Field],
        save: Callable[[str, Any], object],
        options: Callable[[str], dict[str, str]] | None = None,
        *,
        live: bool = True,
    ) -> RecordForm:
        """Make a form that gives each edit to `save`, and shows a refusal at its field."""
        entries = self.workspace.provider(self.system)
        form = RecordForm(fields, options=options, entries=entries, live=live, legend=False)

        def edited(name: str, value: Any) -> None:
            try:
                save(name, value)
            except TiltyardError as error:
                form.refuse(name, error_sentence(error))

        form.edited.connect(edited)
        self.commit_requested.connect(form.commit)
        return form

    def _existing(self, ids: Iterable[str]) -> list[str]:
        rows = {row.id for row in self.plan.rows}
        return [id for id in ids if id in rows]


def is_large(plan: Plan) -> bool:
    return len(plan.rows) > CROWD or (plan.board is not None and len(plan.board.walls) > MAZE)


def _parts_of(plan: Plan) -> tuple[object, ...]:
    ground = plan.board and (plan.board.bounds, plan.board.picture, [door.ends for door in plan.board.doors])
    return [side.id for side in plan.sides], plan.zones, ground
