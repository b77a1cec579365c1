"""Steel Age's keys in a scenario file."""

from collections.abc import Sequence

from tiltyard.rules.core.edits.fates import FATES
from tiltyard.rules.core.engine.lineup import Entrant, Lineup
from tiltyard.rules.core.engine.scenario import ScenarioReader, checked, read_now, table_at
from tiltyard.rules.core.errors import FieldError, IllegalError, unknown
from tiltyard.rules.core.schema.fields import Flag, Many, Text, Values, clean, field_of, fields_of
from tiltyard.rules.steel_age.catalog.gear import Armor, Carried, Loadout, Shield, Weapon
from tiltyard.rules.steel_age.catalog.house_rules import HouseRules, Scene
from tiltyard.rules.steel_age.catalog.stats import Creature
from tiltyard.rules.steel_age.play.momentum import holders_of, keeps_grip
from tiltyard.rules.steel_age.play.state import CONDITIONS, NERVES, Battle, Fighter, SteelAgeSide

_STATS = [field.name for field in fields_of(Creature)]
_PACKED = ("healers_kit", "surgeons_kit", "physicians_kit", "items")
_GEAR = ("weapon", "missile", "weapons", "ammo", "armor", "shield", "kit", *_PACKED)
_NAMING = ("momentum", "holding", "aim", "target")
_AT_NO_HEALTH = ("incapacitated", "bleeding")


class SteelAgeReader(ScenarioReader):
    def read_setting(self, values: Values, lineup: Lineup) -> None:
        self.refuse_others(values, ("visibility", "options"))
        lineup.rules = table_at(values, "options", HouseRules)
        lineup.scene = {"visibility": values.get("visibility", "clear")}
        clean(Scene, lineup.scene)

    def read_side(self, values: Values) -> Values:
        clean(SteelAgeSide, values)
        return values

    def read_combatant(self, values: Values, entrant: Entrant) -> None:
        self.refuse_others(values, (*_STATS, *_GEAR, "now"))
        stats = {name: values[name] for name in _STATS if name in values}
        clean(Creature, stats)
        if (score := stats.get("health", stats.get("toughness"))) is None:
            raise FieldError("health is missing")
        entrant.stats = {"health": score, "toughness": min(score, 99), "toughness_mod": 0} | stats
        entrant.loadout = _loadout(values)
        try:
            entrant.now = _status(values.get("now", {}), entrant.stats["health"])
        except FieldError as error:
            raise error.within("now") from None

    def read_round(self, values: Values) -> list[Values]:
        self.refuse_others(values, ("last_push",))
        names = Many("last_push", Text("A name"), most=500).clean(values.get("last_push", []))
        return [{"who": name, "ask": "last-push", "do": "push"} for name in names]

    def prepare(self, fight: Battle, lineup: Lineup, order_given: bool, answers: Sequence[Values]) -> None:
        names = [entrant.id for entrant in lineup.entrants]
        for entrant in lineup.entrants:
            for key in _NAMING:
                if (name := entrant.now.get(key)) and name not in names:
                    raise FieldError(unknown("combatant", name, names), (entrant.name, "now", key))
        rolls_to_hold = {answer["who"] for answer in answers if answer["ask"] == "hold"}
        for fighter in fight.in_order():
            fighter.placed = order_given
            if fighter.momentum and (foe := fight.find(fighter.momentum)).momentum == fighter.id:
                raise IllegalError(f"{fighter.name} and {foe.name} cannot each hold Momentum over the other")
            if fighter.restrained and not holders_of(fight, fighter):
                _find_holders(fight, fighter, rolls_to_hold)

    def result(self, fight: Battle, combatant: Fighter) -> Values:
        return {
            "health": combatant.health,
            "fatigue": combatant.fatigue,
            "momentum": combatant.momentum or None,
            "conditions": fight.conditions(combatant),
            "ammo": combatant.ammo,
        }


def _find_holders(fight: Battle, captive: Fighter, rolls_to_hold: set[str]) -> None:
    """Someone who starts Restrained is merely bound, unless an enemy beside them has a roll to hold them."""
    able = [foe for foe in fight.space.engaged(captive) if not foe.holding and keeps_grip(fight, foe, captive.id)]
    if any(foe.id in rolls_to_hold for foe in able):
        for foe in able:
            if foe.id in rolls_to_hold or foe.momentum == captive.id:
                foe.holding = captive.id


def _loadout(values: Values) -> Values:
    loadout = {name: values[name] for name in _PACKED if name in values}
    if checked(Flag("kit"), values.get("kit", False), "kit"):
        loadout["healers_kit"] = True
    for key, record, number in (("armor", Armor, "av"), ("shield", Shield, "bonus")):
        if isinstance(values.get(key), dict):
            loadout[key] = table_at(values, key, record)
        elif amount := checked(field_of(record, number), values.get(key, 0), key):
            loadout[key] = {number: amount}
    clean(Loadout, loadout)
    return loadout | {"weapons": _weapons(values)}


def _weapons(values: Values) -> list[Values]:
    carried = []
    if "weapon" in values:
        carried.append(_carried(values["weapon"], {"name": "weapon"}, "weapon"))
    if "missile" in values:
        ammo = {"ammo": values["ammo"]} if "ammo" in values else {}
        usual = {"name": "missile", "melee": False, "range": "long"} | ammo
        carried.append(_carried(values["missile"], usual, "missile"))
    spares = values.get("weapons", [])
    if not isinstance(spares, list):
        raise FieldError("expected a list of weapons", ("weapons",))
    return carried + [_carried(each, {"name": f"weapon {n + 1}"}, "weapons", n) for n, each in enumerate(spares)]


def _carried(given: object, usual: Values, *place: str | int) -> Values:
    if not isinstance(given, dict):
        raise FieldError("expected a table such as { reach = 1, lethality = 2 }", place)
    weapon = usual | given
    carried = {"ammo": weapon.pop("ammo", None)}
    try:
        clean(Weapon, weapon)
        clean(Carried, carried)
    except FieldError as error:
        raise error.within(*place) from None
    return carried | {"weapon": weapon}


def _status(given: object, full_health: int) -> Values:
    now, conditions = read_now(given, Fighter)
    if now.get("health", 0) > full_health:
        raise FieldError(f"{now['health']} is more than their full Health of {full_health}", ("health",))
    for name in conditions:
        if name in _AT_NO_HEALTH:
            now["health"] = 0
        elif name == "wounded":
            now.setdefault("health", max(1, full_health // 2))
        elif name and name in NERVES:
            now["nerve"] = "routed" if "routed" in conditions else name
        elif name and name in FATES:
            now["fate"] = name
        elif name in CONDITIONS:
            now[name] = True
        else:
            raise FieldError(unknown("condition", name, [*CONDITIONS, *FATES]), ("conditions",))
    return now
