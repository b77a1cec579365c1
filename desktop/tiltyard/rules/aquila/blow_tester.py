"""Trying one blow outside a fight: this weapon, at this strength, against that armor."""

from dataclasses import dataclass, replace

from tiltyard.rules.aquila.catalog.anatomy import FRONT, REFERENCE_KG, SIDES, ZONES, Body
from tiltyard.rules.aquila.catalog.gear import PLATE, Armor, Loadout, Material, Weapon
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.catalog.modes import MODES, SMASH
from tiltyard.rules.aquila.catalog.stats import Creature
from tiltyard.rules.aquila.play.body import ArmoredBody
from tiltyard.rules.aquila.play.impact import energy, through_armor
from tiltyard.rules.aquila.play.injury import Wounding, describe_impact
from tiltyard.rules.core.display.diagrams import BlowResult
from tiltyard.rules.core.display.log import spell_out
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.schema.fields import Flag, Number, Pick, Reference, declare

_SWORD = Weapon("Sword")


# fmt: off
@dataclass(frozen=True, slots=True)
class BlowSetup:
    weapon: Weapon | None = declare(Reference("Weapon", Weapon, "weapons", blank="A plain sword", group="The blow"))
    mode: str = declare(Pick("Blow", {"": "Its strongest", **MODES}, group="The blow"))
    strength: int = declare(Number("Strength", 1, 60, default=10, group="The blow"))
    swing: int = declare(Number(
        "Swing", 70, 130, default=100, unit="%", group="The blow", help="In a fight this is drawn for each blow."))
    material: Material | None = declare(Reference(
        "Forged of", Material, "materials", blank="Its own material", group="The blow"))
    armor: Armor | None = declare(Reference("Armor", Armor, "armor", blank="None", group="The target"))
    under: Armor | None = declare(Reference("Worn over", Armor, "armor", blank="Nothing", group="The target"))
    zone: str = declare(Pick("Location", {"": "Where the armor is", **ZONES}, group="The target"))
    side: str = declare(Pick("From the", SIDES, default=FRONT, group="The target"))
    dented: bool = declare(Flag("Already dented", group="The target", advanced=True))
    gap: bool = declare(Flag("Through a gap", group="The target", advanced=True))
    body: Body | None = declare(Reference(
        "Body plan", Body, "bodies", blank="Human", group="The target", advanced=True))
    mass: int = declare(Number("Mass", 1, 9000, default=REFERENCE_KG, unit=" kg", group="The target", advanced=True))
    track: int = declare(Number(
        "Track", 1, 100, default=50, group="The target", advanced=True, help="Picks the organ that is in the way."))
# fmt: on


def test_blow(setup: BlowSetup, rules: HouseRules) -> BlowResult:
    weapon = setup.weapon or _SWORD
    weapon = replace(weapon, material=setup.material or weapon.material)
    mode = setup.mode or max(MODES, key=lambda each: getattr(weapon, each))
    if mode not in weapon.modes:
        raise IllegalError(f"{weapon.name or 'this weapon'} has no {mode}")
    worn = tuple(piece for piece in (setup.armor, setup.under) if piece)
    body = ArmoredBody(Creature(mass=setup.mass, body=setup.body), Loadout(armor=worn))
    places = [at for at in body.locations.values() if setup.zone in ("", at.part.zone)]
    if not places:
        raise IllegalError(f"this body has no {setup.zone}")
    at = max(places, key=lambda each: (len(each.plies), each.share))
    terms = energy(weapon, mode, setup.strength, setup.swing)
    joules = sum(terms.values())
    dents = {at.dent_key(ply): 1 for ply in at.plies if setup.dented and ply.build == PLATE}
    impact = through_armor(rules, weapon, mode, joules, at, dents, setup.gap and mode != SMASH and at.has_gaps)
    Wounding(rules, body, at, setup.side, setup.track, impact).injury()
    sentence = f"A {mode} of {joules} J at the {at.part.name.lower()} {describe_impact(impact)}."
    return BlowResult(sentence, joules, spell_out(terms), tuple(impact.shares()))
