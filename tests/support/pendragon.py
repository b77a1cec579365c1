"""Tiny Pendragon fights, written inline and played as scenarios.

Everyone is a knight on foot: 28 Hit Points, SIZ 14, DEX 11, skill 15, 5d6, a sword, armor 10 and shield 6. Aled and
Cai are on one side, Bran and Dai on the other. A roll is written "Aled skill Bran 12" or "Bran dex 9".
"""

from tiltyard.files.scenarios import scenario_from
from tiltyard.rules.registry import system_named
from tiltyard.services.fight import scenarios

SYSTEM = system_named("pendragon")
KNIGHT = {"siz": 14, "dex": 11, "str": 14, "con": 14, "skill": 15, "armor": 10, "shield": 6}
SIDES = {"Aled": "a", "Cai": "a", "Bran": "b", "Dai": "b"}
RIDER = {"mounted": True, "weapon": "lance"}


def does(who, do, **keys):
    return {"who": who, "ask": "action", "do": do} | keys


def rolls(aled, bran):
    return [f"Aled skill Bran {aled}", f"Bran skill Aled {bran}"]


def being(*conditions, **now):
    return {"now": {"conditions": list(conditions)} | now}


def scenario(*rounds, top=None, **knights):
    """Each keyword is a knight, with what sets them apart. Aled and Bran are always there."""
    everyone = {"aled": {}, "bran": {}} | knights
    combatants = [{"name": name.title(), "side": SIDES[name.title()]} | KNIGHT | everyone[name] for name in everyone]
    played = [
        {"answers": [_answer(each) for each in items if not _is_edit(each)], "edits": [*filter(_is_edit, items)]}
        for items in rounds
    ]
    return scenario_from({"system": SYSTEM.key, "combatants": combatants, "rounds": played} | (top or {}))


def play_rounds(*rounds, **setting):
    """Every answer must be asked for."""
    played = scenarios.play(scenario(*rounds, **setting))
    assert played.unused == []
    return PlayedFight(played)


class PlayedFight:
    def __init__(self, played):
        self.fight, self.log = played.fight, played.log
        self.aled, self.bran = self.fight.combatants["Aled"], self.fight.combatants["Bran"]
        self.health = (self.aled.health, self.bran.health)

    def sums(self, label):
        return [each for line in self.log for each in line.sums if each.label == label]

    def needs(self, name):
        return [each.total for each in self.sums(f"{name} needs")]

    def dice(self, name):
        return [each.die for each in self.sums(f"{name}, damage")]

    def says(self, words):
        return any(words in line.text for line in self.log)


def _is_edit(item):
    return isinstance(item, dict) and "edit" in item


def _answer(item):
    if isinstance(item, dict):
        return item
    who, ask, *vs, dice = item.split()
    return {"who": who, "ask": ask, "dice": int(dice)} | ({"vs": vs[0]} if vs else {})
