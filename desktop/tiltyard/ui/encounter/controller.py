"""The encounter that is being built, as every pane of the builder sees it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QObject, Signal

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.capabilities import darkness_of
from tiltyard.rules.core.display.cards import Card, Darkness
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.schema.fields import Field, Values
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Lineups, Plan, Row
from tiltyard.services.library import Library
from tiltyard.services.maps import Maps
from tiltyard.ui.library.workspace import Workspace, sentence
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.labels import capital
from tiltyard.ui.widgets.map import Token
from tiltyard.ui.widgets.panels import NOTICE_SECONDS

LONGEST_QUOTE = 320


@dataclass
class StartPreview:
    """How a fight would begin, if it began now."""

    entrants: dict[str, Entrant] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    rules: Values = field(default_factory=dict)
    gloom: Darkness | None = None
    problem: str = ""  # why it cannot begin


def rehearse(library: Library, system: System, encounter: str) -> StartPreview:
    made = StartPreview()
    try:
        prepared = Lineups(library).prepare(encounter)
        lineup, made.notices = prepared.lineup, prepared.notices
        made.rules = lineup.rules
        made.entrants = {entrant.id: entrant for entrant in lineup.entrants}
        fight = start_fight(
            system.combat, replace(lineup, entrants=[replace(each, reserve=False) for each in lineup.entrants])
        )
        made.cards = {id: system.combat.card(fight, combatant) for id, combatant in fight.combatants.items()}
        made.gloom = darkness_of(system.combat, fight, fight.in_order())
        if any(entrant.reserve for entrant in lineup.entrants):
            start_fight(system.combat, lineup)
    except TiltyardError as error:
        made.problem = capital(str(error)) + "."
    return made


def tokens_of(library: Library, plan: Plan, rehearsal: StartPreview) -> list[Token]:
    """A row that nobody would fill is an outline. Party members beyond the last place stand where they would."""
    rows = {row.id: row for row in plan.rows}
    sides, leaders = [side.id for side in plan.sides], {side.leader for side in plan.sides}
    pictures = {id: library.images.get(id) for id in {each.portrait for each in rehearsal.entrants.values()}}
    everyone: dict[str, Row | Entrant] = {**rows, **rehearsal.entrants}
    return [
        Token(
            id, each.name, sides.index(each.side), each.at, each.facing, rehearsal.cards.get(id),
            portrait=pictures[each.portrait] if isinstance(each, Entrant) else None,
            leader=id in leaders, hidden=bool(each.now.get("hidden")),
            reserve=each.reserve or isinstance(each, Row), movable=id in rows,
        )
        for id, each in everyone.items()
        if each.at is not None
    ]  # fmt: skip


class BuilderController(QObject):
    changed = Signal()
    leaving = Signal()  # the selection is about to change, so whatever is half typed must be saved now
    selected = Signal()

    def __init__(self, workspace: Workspace, system: System) -> None:
        super().__init__(workspace)
        self.workspace, self.library, self.system = workspace, workspace.library, system
        self.encounters = Maps(self.library)
        self.id = ""
        self.plan = Plan()
        self.rehearsal = StartPreview()
        self.selection: list[str] = []
        self.is_stale = True  # something that the encounter draws on has changed

    @property
    def who(self) -> str:
        """The selection, in a word or two."""
        return self.name_of(self.rows[0]) if len(self.selection) == 1 else f"{len(self.selection)} combatants"

    @property
    def quote(self) -> str:
        """The beginning of the read-aloud text."""
        return shorten(self.plan.read_aloud, LONGEST_QUOTE, placeholder="…")

    @property
    def rows(self) -> list[Row]:
        """Those selected."""
        by_id = {row.id: row for row in self.plan.rows}
        return [by_id[id] for id in self.selection]

    @property
    def sides(self) -> dict[str, str]:
        return {side.id: side.name for side in self.plan.sides}

    def open(self, id: str) -> None:
        """Read an encounter afresh. Everyone is mustered again only if that could differ, so typing a note is quick."""
        before, chosen, is_other = self.plan, self.selection, id != self.id
        self.id, self.plan = id, self.encounters.plan(id)
        if is_other or self.is_stale or replace(before, read_aloud=self.plan.read_aloud) != self.plan:
            self.rehearsal, self.is_stale = rehearse(self.library, self.system, id), False
        self.selection = [] if is_other else self._present(chosen)
        self.changed.emit()

    def tokens(self) -> list[Token]:
        return tokens_of(self.library, self.plan, self.rehearsal)

    def select(self, ids: Iterable[str]) -> None:
        if (chosen := self._present(ids)) != self.selection:
            self.leaving.emit()
            self.library.seal()
            self.selection = chosen
            self.selected.emit()

    def name_of(self, row: Row) -> str:
        """A place goes by the name of whoever would fill it."""
        return self.rehearsal.entrants[row.id].name if row.id in self.rehearsal.entrants else row.name

    def do(self, edit: Callable[..., object], *arguments: Any, **named: Any) -> bool:
        """Call `edit` with the encounter's id and these. A refusal is shown, not raised."""
        with self.workspace.attempt():
            edit(self.id, *arguments, **named)
            return True
        return False

    def offer_undo(self, news: str) -> None:
        """After an edit that took away more than the GM may have meant."""
        self.workspace.notices.tell(news, ("Undo", self.workspace.undo_requested.emit), seconds=NOTICE_SECONDS)

    def enlist(self, add: Callable[..., list[Row]], *arguments: Any, **named: Any) -> list[str]:
        """Like `do`, for an edit that adds rows. Gives their ids."""
        before = {row.id for row in self.plan.rows}
        self.do(add, *arguments, **named)
        return [row.id for row in self.plan.rows if row.id not in before]

    def form(
        self,
        fields: Sequence[Field],
        save: Callable[[str, Any], object],
        options: Callable[[str], dict[str, str]] | None = None,
        *,
        live: bool = True,
    ) -> RecordForm:
        """A form that gives each edit to `save`, and shows a refusal at its field."""
        made = RecordForm(
            fields, options=options, entries=self.workspace.provider(self.system), live=live, legend=False
        )

        def edited(name: str, value: Any) -> None:
            try:
                save(name, value)
            except TiltyardError as error:
                made.refuse(name, sentence(error))

        made.edited.connect(edited)
        self.leaving.connect(made.commit)
        return made

    def _present(self, ids: Iterable[str]) -> list[str]:
        rows = {row.id for row in self.plan.rows}
        return [id for id in ids if id in rows]
