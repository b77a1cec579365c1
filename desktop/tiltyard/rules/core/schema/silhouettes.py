"""The figures that stand for kinds of creature, and which one suits a creature whose GM has picked none."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from tiltyard.rules.core.schema.fields import Pick, Values, declare

SILHOUETTE = "silhouette"  # the name of the field
PERSON = "person"

# Each is a file in data/icons/figures. It has a label, the words of a name that suggest it, and those of a weapon.
_KINDS = {
    PERSON: ("Person", "", ""),
    "commoner": ("Commoner", "villager peasant farmer shepherd commoner", "pitchfork scythe sling"),
    "swordsman": ("Swordsman", "swordsman", "sword longsword shortsword greatsword smallsword rapier scimitar saber"),
    "spearman": ("Spearman", "spearman pikeman", "spear pike lance javelin billhook halberd glaive poleaxe pollaxe"),
    "axeman": ("Axeman", "axeman berserker barbarian", "axe greataxe battleaxe hatchet"),
    "maceman": ("Maceman", "", "mace hammer warhammer maul flail"),
    "thug": ("Thug", "thug brute", "club cudgel staff quarterstaff"),
    "rogue": ("Rogue", "rogue thief assassin cutthroat smuggler poisoner spy", "dagger knife"),
    "archer": ("Archer", "archer bowman longbowman ranger", "bow longbow shortbow"),
    "crossbowman": ("Crossbowman", "crossbowman", "crossbow"),
    "knight": ("Knight", "knight sir dame paladin", ""),
    "caster": ("Caster", "wizard witch mage sorcerer sorceress warlock necromancer", "wand"),
    "priest": ("Priest", "priest priestess monk nun cleric cultist acolyte druid", ""),
    "healer": ("Healer", "healer surgeon medic physician", ""),
    "noble": ("Noble", "king queen prince princess duke duchess baron", ""),
    "gunner": ("Gunner", "gunner sniper trooper", "rifle handgun pistol gun carbine"),
    "spacer": ("Spacer", "spacer scavenger", "spacesuit mechanized polymer breaching"),
    "wolf": ("Wolf", "wolf wolves werewolf warg fox", "fangs bite"),
    "dog": ("Dog", "dog hound mastiff", ""),
    "bear": ("Bear", "bear", "claws"),
    "boar": ("Boar", "boar pig", "tusks"),
    "cat": ("Cat", "cat lion tiger panther lynx", ""),
    "rat": ("Rat", "rat mouse", ""),
    "snake": ("Snake", "snake adder viper serpent", "venomous"),
    "lizard": ("Dragon", "dragon wyrm wyvern drake lizard crocodile", ""),
    "horse": ("Horse", "horse warhorse pony mule steed", "hooves"),
    "spider": ("Spider", "spider mite crawler beetle scorpion", "mandibles"),
    "bird": ("Bird", "bird eagle hawk raven crow bat", "talons beak"),
    "skeleton": ("Skeleton", "skeleton lich", ""),
    "zombie": ("Walking dead", "zombie corpse ghoul wight", ""),
    "ghost": ("Ghost", "ghost wraith specter spectre spirit", ""),
    "ogre": ("Ogre", "ogre giant troll orc", ""),
    "goblin": ("Goblin", "goblin kobold imp", ""),
    "golem": ("Golem", "golem statue elemental", "stone"),
    "robot": ("Robot", "robot android automaton", ""),
    "drone": ("Drone", "drone", ""),
    "alien": ("Horror", "alien horror", "tentacles"),
}
SILHOUETTES = {key: label for key, (label, _, _) in _KINDS.items()}
_BY_NAME = {word: key for key, (_, words, _) in _KINDS.items() for word in words.split()}
_BY_GEAR = {word: key for key, (_, _, words) in _KINDS.items() for word in words.split()}
_DEALS_WITH = {"hunter", "rider", "handler", "keeper", "slayer", "tamer"}  # a Wolf Hunter is no wolf


def silhouette_field() -> Any:
    """Declare a creature's figure."""
    options, help = {"": "From name and gear", **SILHOUETTES}, "What stands for them on tokens, in lists and on cards."
    return declare(Pick("Figure", options, group="Figure", advanced=True, help=help))


def silhouette_from(name: str, stats: Values, loadout: Values) -> str:
    """Return the figure that was picked or else the one that suits. References are copies, as in an `Entrant`."""
    return stats.get(SILHOUETTE) or _guess(name, bool(stats.get("spells")), tuple(_gear(loadout)))


def silhouette_of(combatant: Any) -> str:
    """Return the figure of someone in a fight. What suited them when they joined it stays, whatever they drop."""
    return str(combatant.stats.silhouette or combatant.first_silhouette or suiting(combatant))


def public_silhouette(combatant: Any) -> str:
    """Return the figure of someone under a public name. One guessed from the true name, or from spells, would tell."""
    return str(combatant.stats.silhouette or _guess(combatant.public_name, False, tuple(_gear(combatant.loadout))))


def suiting(combatant: Any) -> str:
    """Return the figure that suits a combatant's name and gear."""
    return _guess(combatant.name, bool(getattr(combatant.stats, "spells", ())), tuple(_gear(combatant.loadout)))


def _gear(loadout: Any) -> Iterator[str]:
    """Yield the names of the weapons in a loadout, then of the armor. It may be a record or its plain values."""
    for held in (*(_part(loadout, "weapons") or ()), _part(loadout, "weapon"), _part(loadout, "armor")):
        yield _part(_part(held, "weapon") or held, "name") or ""


def _part(whole: Any, name: str) -> Any:
    return whole.get(name) if isinstance(whole, dict) else getattr(whole, name, None)


@lru_cache(maxsize=2048)
def _guess(name: str, casts: bool, gear: tuple[str, ...]) -> str:
    for word in reversed(_words(name.partition(" of ")[0])):
        if word in _DEALS_WITH:
            break
        if word in _BY_NAME:
            return _BY_NAME[word]
    if casts:
        return "caster"
    return next((_BY_GEAR[word] for each in gear for word in _words(each) if word in _BY_GEAR), PERSON)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
