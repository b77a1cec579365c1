"""Aquila's keys in a scenario file."""

from collections.abc import Sequence

from tiltyard.rules.aquila.catalog.gear import Loadout, Weapon
from tiltyard.rules.aquila.catalog.house_rules import HouseRules, Scene
from tiltyard.rules.aquila.catalog.stats import Creature
from tiltyard.rules.aquila.play import condition
from tiltyard.rules.aquila.play.state import NERVES, AquilaSide, Battle, Fighter
from tiltyard.rules.core.edits.fates import FATE_CONDITIONS
from tiltyard.rules.core.engine.lineup import Entrant, Lineup
from tiltyard.rules.core.engine.scenario import ScenarioReader, read_status, table_at
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.schema.fields import Values, clean, fields_of

_PLAIN_RULES: Values = {"forsaken": False}  # or a scenario would be asked for rolls that the game does not have
_STATS = [field.name for field in fields_of(Creature)]
_GEAR = [field.name for field in fields_of(Loadout)]
_CONDITIONS: dict[str, Values] = {
    "prone": {"prone": True},
    "dead": {"dead": True},
    **{step: {"nerve": step} for step in NERVES},
    **FATE_CONDITIONS,
}


class AquilaReader(ScenarioReader):
    def read_setting(self, values: Values, lineup: Lineup) -> None:
        self.refuse_others(values, ("options", "scene"))
        lineup.rules = _PLAIN_RULES | table_at(values, "options", HouseRules)
        lineup.scene = table_at(values, "scene", Scene)

    def read_side(self, values: Values) -> Values:
        clean(AquilaSide, values)
        return values

    def read_combatant(self, values: Values, entrant: Entrant) -> None:
        self.refuse_others(values, (*_STATS, *_GEAR, "weapon", "now"))
        entrant.stats = {name: values[name] for name in _STATS if name in values}
        entrant.loadout = {name: values[name] for name in _GEAR if name in values}
        clean(Creature, entrant.stats)
        clean(Loadout, entrant.loadout)
        if "weapon" in values:
            entrant.loadout["weapons"] = [table_at(values, "weapon", Weapon), *values.get("weapons", ())]
        entrant.now = read_status(values, Fighter, _CONDITIONS)

    def prepare(self, fight: Battle, lineup: Lineup, order_given: bool, answers: Sequence[Values]) -> None:
        if not (order_given or any("quickness" in each.stats for each in lineup.entrants)):
            fight.order = [each.id for each in lineup.entrants if not each.reserve]
        fight.clear_caches()
        for entrant in lineup.entrants:
            if (grip := entrant.now.get("grip")) and not entrant.reserve and not fight.find(entrant.id).grip:
                raise IllegalError(f"{entrant.name} cannot have a grip on “{grip}”, who is not standing beside them")

    def result(self, fight: Battle, combatant: Fighter) -> Values:
        return {
            "pain": combatant.pain,
            "blood_lost": combatant.blood_lost,
            "bleeding": sum(combatant.bleeding.values()),
            "wounds": [f"{wound.place}: {wound.what}" for wound in combatant.wounds],
            "dents": combatant.dents,
            "tiring": combatant.tiring,
            "nerve": combatant.nerve,
            "guard": combatant.guard or None,
            "grip": combatant.grip or None,
            "conditions": condition.conditions(combatant),
        }
