"""Aftermath: Fatigue lands, the bleeding die, morale is checked, spells are sustained, and things expire."""

from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Sum, Terms
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play.damage import die
from tiltyard.rules.steel_age.play.momentum import lose_momentum
from tiltyard.rules.steel_age.play.morale import review_morale
from tiltyard.rules.steel_age.play.spells import sustain_spells
from tiltyard.rules.steel_age.play.state import AFTERMATH, MOST_FATIGUE, Battle, Fighter, ThisRound


def coming_fatigue(battle: Battle, fighter: Fighter) -> Terms:
    """What this round's Aftermath will add, as things stand."""
    now, gains = fighter.this_round, {}
    is_spared = fighter.stats.tireless or (fighter.traits and fighter.immune("fatigue"))
    if (now.hits or now.swarmed or now.began_wounded) and not is_spared:
        if now.hits:
            gains["Hits" if now.hits > 1 else "Hit"] = now.hits
        elif now.swarmed and not fighter.immune("swarmed"):
            gains["Swarmed"] = 1
        if now.began_wounded and battle.is_wounded(fighter):
            gains["Wounded"] = 1
    if fighter.bleeding:
        gains["Bleeding"] = 1
    if now.pushing:
        gains["Last Push"] = 1
    if gains and (fighter.dead or fighter.fate == "escaped" or battle.phase == AFTERMATH):
        return {}
    return gains


def fatigue_at_the_end(battle: Battle, fighter: Fighter) -> int:
    """A fight mostly ends before its last Aftermath, whose Fatigue has been earned all the same."""
    return min(fighter.fatigue + sum(coming_fatigue(battle, fighter).values()), MOST_FATIGUE)


def will_bleed_to_death(battle: Battle, fighter: Fighter) -> bool:
    return fighter.bleeding and (
        fighter.fatigue + sum(coming_fatigue(battle, fighter).values()) >= fighter.stats.toughness
    )


def warn_of_bleeding(battle: Battle, table: Table) -> None:
    if not table.listens:
        return
    for fighter in battle.roster:
        if will_bleed_to_death(battle, fighter):
            table.tell("will-bleed-out", fighter)


def aftermath(battle: Battle, table: Table) -> None:
    tiring, spells_are_up = [], False
    for fighter in battle.roster:
        if not fighter.dead and (gains := coming_fatigue(battle, fighter)):
            tiring.append((fighter, gains))
        if fighter.sustaining:
            spells_are_up = True
    battle.phase = AFTERMATH
    if tiring and table.listens:
        table.tell("phase", name="Aftermath")
    for fighter, gains in tiring:
        _tire(table, fighter, gains)
    if spells_are_up:
        battle.then(sustain_spells)
    review_morale(battle, table)


def _tire(table: Table, fighter: Fighter, gains: Terms) -> None:
    gained = sum(gains.values())
    if fighter.fatigue + gained > MOST_FATIGUE:
        gained = MOST_FATIGUE - fighter.fatigue
    fighter.this_round.fresh_fatigue = gained
    fighter.fatigue += gained
    if table.listens:
        table.tell("tires", fighter, None, Sum("Fatigue gained", gains), now=fighter.fatigue)
    if fighter.bleeding and fighter.fatigue >= fighter.stats.toughness:
        die(fighter)
        table.tell("bleeds-out", fighter)


def expire(battle: Battle, table: Table) -> None:
    for fighter in battle.roster:
        ThisRound.__init__(fighter.this_round)  # in place, which takes half as long as making another
        if fighter.momentum and battle.combatants[fighter.momentum].stats.committed:
            lose_momentum(battle, table, fighter)
        if fighter.modifiers or fighter.in_use:
            modifiers.expire(fighter, table)
        if fighter.blind and fighter.blind_for:
            fighter.blind_for = fighter.blind_for - 1 or None
            if fighter.blind_for is None:
                fighter.blind = False
                table.tell("sees-again", fighter)
    for side in battle.sides.values():
        side.leader_fell = False
