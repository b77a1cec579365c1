"""The sides: their names, leaders, morale, and how they stand toward each other."""

from typing import Any

from PySide6.QtWidgets import QFrame, QLabel, QWidget

from tiltyard.rules.core.fields import Among, Pick, Text
from tiltyard.rules.core.lineup import HOSTILE, STANCES
from tiltyard.ui.library.encounters.desk import Desk
from tiltyard.ui.theme import set_role
from tiltyard.ui.widgets.actions import button, icon_button
from tiltyard.ui.widgets.form import RecordForm
from tiltyard.ui.widgets.layouts import column, discard, row
from tiltyard.ui.widgets.map import side_icon

NAME = Text("Side name", name="name", longest=120)
LEADER = Among("Leader", "members", name="leader", blank="Nobody")


class SideCard(QFrame):
    def __init__(self, desk: Desk, side: str) -> None:
        super().__init__()
        set_role(self, "card")
        self._desk, self._side = desk, side
        self._mark = QLabel()
        self.name = desk.form([NAME], self._rename, live=False)
        self.name.hide_captions()
        self._values = desk.form([LEADER, *desk.system.side_fields], self._save, lambda _: self._members())
        self._others: dict[str, str] = {}
        self._stances: RecordForm | None = None
        self._remove = icon_button("delete", "Remove this side and its members", self._leave)
        heading = row(self._mark, self.name, self._remove)
        heading.setStretch(1, 1)
        self._box = column(heading, self._values, on=self, margin=(8, 8, 8, 10))

    def refresh(self) -> None:
        plan, sides = self._desk.plan, self._desk.sides
        side, place = plan.side(self._side), list(sides).index(self._side)
        self._mark.setPixmap(side_icon(place).pixmap(20))
        self.name.set_values({"name": side.name})
        self._values.set_values(side.values | {"leader": side.leader})
        self._remove.setEnabled(len(sides) > 1)
        self._offer_stances(dict(list(sides.items())[:place]))
        if self._stances:
            self._stances.set_values({other: plan.stance(side.id, other) for other in self._others})

    def _offer_stances(self, others: dict[str, str]) -> None:
        """Toward the sides above it only, so that each pair is asked about once."""
        if others == self._others:
            return
        if self._stances:
            discard(self._stances)
        fields = [Pick(f"Toward {name}", STANCES, name=id, default=HOSTILE) for id, name in others.items()]
        self._others, self._stances = others, self._desk.form(fields, self._take_stance) if fields else None
        if self._stances:
            self._box.addWidget(self._stances)

    def _members(self) -> dict[str, str]:
        return {row.id: self._desk.name_of(row) for row in self._desk.plan.rows if row.side == self._side}

    def _rename(self, _: str, name: str) -> None:
        self._desk.encounters.rename_side(self._desk.id, self._side, name)

    def _save(self, name: str, value: Any) -> None:
        if name == LEADER.name:
            self._desk.encounters.set_leader(self._desk.id, self._side, value)
        else:
            self._desk.encounters.update_side(self._desk.id, self._side, {name: value})

    def _take_stance(self, other: str, stance: str) -> None:
        self._desk.encounters.set_stance(self._desk.id, self._side, other, stance)

    def _leave(self) -> None:
        desk = self._desk
        name, members = desk.sides[self._side], self._members()
        if desk.do(desk.encounters.remove_side, self._side) and members:
            desk.offer_undo(f"Removed {name}, with everyone on that side.")


class SidesPane(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._cards: dict[str, SideCard] = {}
        self._list = column(spacing=10)
        add = row(button("Add a side", self.add_side, "add", "quiet"), None)
        column(self._list, add, None, on=self, margin=(8, 12, 8, 12))

    def add_side(self) -> None:
        if self._desk.do(self._desk.encounters.add_side):
            self._cards[self._desk.plan.sides[-1].id].name.control("name").setFocus()

    def refresh(self) -> None:
        sides = self._desk.sides
        if list(sides) != list(self._cards):
            for id in self._cards.keys() - sides.keys():
                discard(self._cards[id])
            self._cards = {id: self._cards.get(id) or SideCard(self._desk, id) for id in sides}
            for place, card in enumerate(self._cards.values()):
                self._list.insertWidget(place, card)
                card.show()
        for card in self._cards.values():
            card.refresh()
