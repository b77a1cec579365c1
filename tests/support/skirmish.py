"""Tiny Steel Age fights, written inline and played as scenarios.

Everyone has Health and Toughness 10 and no modifiers. Ann stands at [0, 0] facing east, toward her enemy Bo at [1, 0].
Cy is on Ann's side and Di on Bo's. A roll is written "Ann clash Bo 7" or "Ann attack 9".
"""

from dataclasses import dataclass

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.core.engine.ledger import LedgerTable, Unanswered
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.registry import system_named
from tiltyard.services.fight import scenarios

SYSTEM = system_named("steel-age")
BOW = {"name": "bow", "lethality": 2, "range": "long"}


def fighter(name, side, at, facing="e", **keys):
    place = {"at": list(at), "facing": facing} if at else {}
    return {"name": name, "side": side, "health": 10, "toughness": 10} | place | keys


def ann(at=(0, 0), facing="e", **keys):
    return fighter("Ann", "a", at, facing, **keys)


def bo(at=(1, 0), facing="w", **keys):
    return fighter("Bo", "b", at, facing, **keys)


def cy(at=(0, 1), facing="ne", **keys):
    return fighter("Cy", "a", at, facing, **keys)


def di(at=(1, 1), facing="nw", **keys):
    return fighter("Di", "b", at, facing, **keys)


def over(name, **now):
    return {"momentum": name} | now


def being(*conditions, **now):
    return {"conditions": list(conditions)} | now


def answer(who, ask, **keys):
    return {"who": who, "ask": ask} | keys


def opening(who, do, **keys):
    return answer(who, "opening", do=do, **keys)


def closing(who, do, **keys):
    return answer(who, "closing", do=do, **keys)


def declares(who, target, intent=""):
    return answer(who, "target", target=target, intent=intent)


def edit(key, **keys):
    return {"edit": key} | keys


def clash(one, other, ones, others):
    return [f"{one} clash {other} {ones}", f"{other} clash {one} {others}"]


def tie(one="Ann", other="Bo"):
    return clash(one, other, 7, 7)


def press(attacker, defender, attack, defense):
    return [f"{attacker} attack {attack}", f"{defender} defense {attacker} {defense}"]


def shot(shooter, target, attack, defense, phase="opening", **keys):
    release = answer(shooter, phase, do="release", target=target, **keys)
    return [release, f"{shooter} shot {attack}", f"{target} shot-defense {shooter} {defense}"]


def _entries(given):
    if isinstance(given, list):
        return [entry for each in given for entry in _entries(each)]
    if isinstance(given, dict):
        return [given]
    who, ask, *vs, dice = given.split()
    return [answer(who, ask, dice=int(dice), **({"vs": vs[0]} if vs else {}))]


def document(combatants, *rounds, **top):
    """They act in the order listed. With `order=None` they roll for it."""
    order = [each["name"] for each in combatants if not ("arrives" in each or "reserve" in each)]
    written = [
        {"answers": [each for each in entries if "ask" in each], "edits": [each for each in entries if "edit" in each]}
        for entries in map(_entries, rounds)
    ]
    return {"combatants": combatants, "order": order, "rounds": written} | top


@dataclass
class Outcome:
    """A fighter is an attribute: `outcome.ann`."""

    fight: object
    log: list

    def __getattr__(self, name):
        return self.fight.combatants[name.capitalize()]

    def conditions(self, name):
        return set(self.fight.conditions(self.fight.combatants[name]))

    def sums(self, label):
        """The sums of the log with this label, such as "Ann, Clash" or "Damage"."""
        return [each for line in self.log for each in line.sums if each.label == label]

    def totals(self, label):
        return [each.total for each in self.sums(label)]

    def terms(self, label):
        """Those of the first such sum, without the zeroes."""
        return {name: value for name, value in self.sums(label)[0].terms.items() if value}

    def who(self, kind):
        """The subject of each event of this kind."""
        return [line.about[0] for line in self.log if line.kind == kind]


def play(combatants, *rounds, **top):
    """Every answer given must be asked for."""
    played = scenarios.play(scenario_from(document(combatants, *rounds, **top)))
    assert not played.unused
    return Outcome(played.fight, played.log)


def refusal(combatants, *rounds, **top):
    with pytest.raises(TiltyardError) as refused:
        play(combatants, *rounds, **top)
    return str(refused.value)


def next_sheet(fight):
    """Play on until the table is asked something."""
    while True:
        try:
            run_step(SYSTEM.combat, fight, LedgerTable(fight, {}))
        except Unanswered as stop:
            return stop


def first_question(combatants, *rounds, **top):
    """What a GM would be asked first, once the rounds given have been played."""
    return next_sheet(play(combatants, *rounds, **top).fight).needed[0]
