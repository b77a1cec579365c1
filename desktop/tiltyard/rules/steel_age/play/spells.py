"""Spells: Begin, Complete and the roll to sustain. The GM applies any effect but an attack's."""

from dataclasses import replace

from tiltyard.rules.core.engine.questions import WAIVED, Roll
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.catalog.gear import Spell
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.missiles import note_band
from tiltyard.rules.steel_age.play.ranged import range_problem, shoot, target_problem
from tiltyard.rules.steel_age.play.state import Battle, Fighter


def spell_of(caster: Fighter, action: Action) -> Spell:
    """Return the known spell that an action names, or else the one that the GM describes in it."""
    spell = next((known for known in caster.stats.spells if known.name == action.spell), None) or Spell(
        action.spell or "spell",
        attribute=action.attribute,
        sustained=action.sustained,
        range="" if action.lethality is None else "extreme",
        lethality=action.lethality or 0,
    )
    return spell if action.cm is None else replace(spell, cm=action.cm)


def being_cast(caster: Fighter) -> Spell | None:
    return spell_of(caster, caster.begun) if caster.begun and caster.begun.do == "cast-begin" else None


def begin_casting(battle: Battle, table: Table, caster: Fighter, action: Action) -> None:
    caster.begun = action
    table.tell("begins-casting", caster, spell=spell_of(caster, action).name)


def complete_problem(battle: Battle, caster: Fighter, action: Action) -> str:
    spell = being_cast(caster)
    if spell is None:
        return f"{caster.name} has not begun a spell"
    if not spell.range:
        return ""
    target = _target(caster, action)
    return target_problem(battle, caster, target) or range_problem(
        battle, caster, battle.combatants[target], spell, action.band
    )


def complete_casting(battle: Battle, table: Table, caster: Fighter, action: Action) -> None:
    assert caster.begun is not None
    caster.begun = replace(caster.begun, target=_target(caster, action), cm=action.cm or caster.begun.cm)
    if caster.begun.target in battle.combatants:
        note_band(battle, caster, replace(action, target=caster.begun.target))
    battle.then(cast, caster.id)


def cast(battle: Battle, table: Table, who: str) -> None:
    caster = battle.combatants[who]
    spell = being_cast(caster)
    if spell and not complete_problem(battle, caster, Action()):
        if spell.range:
            shoot(battle, table, caster, battle.combatants[_target(caster, Action())], spell)
        else:
            _invoke(battle, table, caster, spell)
    caster.begun = None


def _invoke(battle: Battle, table: Table, caster: Fighter, spell: Spell) -> None:
    roll = _casting_roll(battle, caster, "casting", spell)
    table.roll("Casting", (roll,))
    totals.spend(caster, roll)
    works = roll.total > spell.cm
    table.tell("casts" if works else "miscasts", caster, None, roll, spell=spell.name, effect=spell.effect, cm=spell.cm)
    if works and spell.sustained:
        caster.sustaining = spell


def sustain_spells(battle: Battle, table: Table) -> None:
    casters = [(each, each.sustaining) for each in battle.in_order() if each.sustaining]
    if not casters:
        return
    rolls = [_casting_roll(battle, caster, "sustain", spell) for caster, spell in casters]
    for roll in rolls:
        roll.waiver = "Let it end"
    table.roll("Sustaining", rolls)
    for (caster, spell), roll in zip(casters, rolls, strict=True):
        made = () if roll.dice == WAIVED else (roll,)
        if made:
            totals.spend(caster, roll)
        if not made or roll.total <= spell.cm:
            caster.sustaining = None
        table.tell("sustains" if caster.sustaining else "spell-ends", caster, None, *made, spell=spell.name)


def _casting_roll(battle: Battle, caster: Fighter, ask: str, spell: Spell) -> Roll:
    terms = {"Casting": caster.stats.casting, spell.attribute.capitalize(): getattr(caster.stats, spell.attribute)}
    roll = totals.roll_of(battle, caster, ask, None, terms)
    roll.goal = f"{spell.name}: must beat {spell.cm}"
    return roll


def _target(caster: Fighter, action: Action) -> str:
    return action.target or (caster.begun.target if caster.begun else "")
