"""The controls that add a what-if, and Fit to my party."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QWidget

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.services.balance import gear, verdict, what_ifs
from tiltyard.services.balance.fitting import DANGERS, Fit, fit
from tiltyard.services.balance.subjects import Subject, Variation
from tiltyard.services.balance.what_ifs import FoeGroup, troop_of, troops
from tiltyard.services.library import Library
from tiltyard.ui.balance.cases import Adopt
from tiltyard.ui.balance.controller import BalanceController
from tiltyard.ui.balance.results import share_bar
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.background_task import BackgroundTask
from tiltyard.ui.widgets.charts import Bar, Bars
from tiltyard.ui.widgets.chooser import Chooser, Combo
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, row

_NEAR_ENOUGH = 0.1  # a fit that misses the wanted chance by more says so


class FoeChooser(Chooser):
    """The foes in the fight, then the rest of the Bestiary."""

    def __init__(self, study: BalanceController, name: str) -> None:
        super().__init__(self._foes)
        self._study, self.key = study, ""
        self.setAccessibleName(name)
        self.chosen.connect(self.choose)
        study.restarted.connect(self._follow)

    def choose(self, key: str) -> None:
        self.key = key
        self.show_key(key or None)

    def _follow(self) -> None:
        foes = self._foes()
        self.choose(self.key if self.key in foes else next(iter(foes), ""))

    def _foes(self) -> dict[str, str]:
        subject, library = self._study.subject, self._study.library
        if subject is None:
            return {}
        present = {key: f"{troop.name} ×{len(troop.members)}" for key, troop in troops(subject).items()}
        party = {each.id for each in library.creatures.party(subject.system)}
        known = library.entries.names(subject.system, CREATURES)
        return present | {id: name for id, name in known.items() if id not in present and id not in party}


@dataclass(frozen=True, eq=False)
class _Recount:
    library: Library
    foe: str
    more: int

    def __call__(self, subject: Subject) -> Variation:
        return troop_of(self.library, subject, self.foe).changed_by(self.more)


class WhatIf(QWidget):
    def __init__(self, study: BalanceController) -> None:
        super().__init__()
        self._study, self._who = study, ""
        self.foe = FoeChooser(study, "Foe to add or take away")
        self.who, self.gear = Chooser(self._present), Chooser(self._gear, prompt="Other gear…")
        self.who.setAccessibleName("Combatant to leave out or re-equip")
        self.gear.setAccessibleName("Other gear")
        self.more, self.fewer = button("One more", self.one_more), button("One fewer", self.one_fewer)
        self.gear.setFixedWidth(self.more.sizeHint().width() + 24)
        without = button("Without", self.without)
        for each in (self.fewer, without):
            each.setFixedWidth(self.fewer.sizeHint().width())
        self.more.setFixedWidth(self.gear.width())
        column(
            row(self.foe, self.fewer, self.more, spacing=6),
            row(self.who, without, self.gear, spacing=6),
            on=self,
            spacing=6,
        )
        self.who.chosen.connect(self.choose)
        self.gear.chosen.connect(self._equip)
        study.restarted.connect(self._follow)

    def one_more(self) -> None:
        self._step(1)

    def one_fewer(self) -> None:
        self._step(-1)

    def without(self) -> None:
        self._study.add(partial(what_ifs.without, who=self._who))

    def choose(self, who: str) -> None:
        self._who = who
        self.who.show_key(who or None)

    def _step(self, way: int) -> None:
        """From the what-if that is shown, if it is a step the same way: a second press makes two more."""
        step, shown = _Recount(self._study.library, self.foe.key, way), self._study.shown and self._study.shown.recipe
        if isinstance(shown, _Recount) and shown.foe == step.foe and shown.more * way > 0:
            step = replace(step, more=shown.more + way)
        self._study.add(step)

    def _equip(self, key: str) -> None:
        field, _, id = key.partition("/")
        (slot,) = (each for each in self._slots() if each.field == field)
        self._study.add(partial(what_ifs.with_gear, self._study.library, who=self._who, slot=slot, id=id))

    def _follow(self) -> None:
        present = self._present()
        self.choose(self._who if self._who in present else next(iter(present), ""))
        self.gear.setVisible(bool(self._slots()))

    def _present(self) -> dict[str, str]:
        return {each.id: each.name for each in self._study.subject.present} if self._study.subject else {}

    def _slots(self) -> list[gear.Slot]:
        return gear.slots(self._study.subject.system) if self._study.subject else []

    def _gear(self) -> dict[str, str]:
        subject = self._study.subject
        return {
            f"{slot.field}/{id}": name
            for slot in self._slots()
            if subject
            for id, name in gear.choices(self._study.library, subject.system, slot).items()
        }


class Fitter(QWidget):
    def __init__(self, study: BalanceController, adopt: Adopt) -> None:
        super().__init__()
        self._study = study
        self._troop: FoeGroup | None = None
        self.search = BackgroundTask(self)
        self.foe, self.danger = FoeChooser(study, "Creature to fit"), Combo()
        self.danger.setAccessibleName("Danger")
        for name, chance in DANGERS.items():
            self.danger.addItem(f"{name}: the party wins {verdict.times(chance)}", chance)
        self.danger.setCurrentIndex(1)
        self.find_button = button("Find how many", self.find_count, "fit")
        self.tried, self.answer = Bars("Victory, by the number tried", ">99% ± 10"), label(wrap=True)
        self.apply = button("Apply", lambda: adopt(self._variation()), "check", "primary")
        outcome = row(self.answer, self.apply)
        outcome.setStretch(0, 1)
        column(self.danger, row(self.foe, self.find_button, spacing=6), self.tried, outcome, on=self, spacing=6)
        self.search.changed.connect(self._show)
        for signal in (study.restarted, self.foe.chosen, self.danger.activated):
            signal.connect(self._forget)

    def find_count(self) -> None:
        study = self._study
        if study.subject is None or not study.cases:
            return
        try:
            self._troop = troop_of(study.library, study.subject, self.foe.key)
        except TiltyardError as error:
            study.refused.emit(str(error))
            return
        self.search.start(fit(study.workers, study.subject, self._troop, self.danger.currentData(), study.seed))

    def _forget(self) -> None:
        self.search.clear()
        self._show()

    def _variation(self) -> Variation:
        assert self._troop is not None
        return self._troop.numbering(self.search.latest.best)

    def _show(self) -> None:
        found: Fit | None = self.search.latest
        subject, over = self._study.subject, found is not None and found.best is not None
        self._study.report(self.search)
        self.tried.set_bars(_tried(subject, found) if subject and found else [])
        self.tried.setVisible(found is not None)
        self.answer.setText(self._words(found) if found and over else "Searching…" if self.search.running else "")
        self.answer.setVisible(bool(self.answer.text()))
        self.apply.setVisible(over and self._study.source.can_adopt(self._variation()))

    def _words(self, found: Fit) -> str:
        assert found.best is not None
        variation, wins = self._variation(), found.tried[found.best].wins(found.party)
        near = abs(wins.value - found.wanted) <= _NEAR_ENOUGH
        said = f"{variation.label}{', as now' * (not variation.edits)}: the party wins {verdict.estimate(wins)}."
        return said if near else f"{said} No number of them comes nearer."


def _tried(subject: Subject, found: Fit) -> list[Bar]:
    side = list(subject.fight.sides).index(found.party)
    tried = sorted(found.tried.items())
    return [share_bar(f"×{count}", tally.wins(found.party), side, count == found.best) for count, tally in tried]
