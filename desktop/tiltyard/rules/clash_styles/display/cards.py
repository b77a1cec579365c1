"""A fighter, and a pair's track, at a glance."""

from collections.abc import Iterator

from tiltyard.rules.clash_styles.catalog.gear import BROKEN, DAMAGED, INTACT
from tiltyard.rules.clash_styles.catalog.house_rules import HouseRules
from tiltyard.rules.clash_styles.catalog.styles import ORDINARY, STYLES
from tiltyard.rules.clash_styles.catalog.sums import SUMS
from tiltyard.rules.clash_styles.display.narration import cost_in_words, position_in_words
from tiltyard.rules.clash_styles.play.pairing import helpers
from tiltyard.rules.clash_styles.play.state import (
    BUSY_HELP,
    CONCEDED,
    FAVOR_HELP,
    HELPING_HELP,
    REDRAW_HELP,
    UNAWARE_HELP,
    Battle,
    Fighter,
)
from tiltyard.rules.clash_styles.play.totals import base
from tiltyard.rules.core.display.cards import Badge, Card, Link, pose
from tiltyard.rules.core.display.log import GOOD, GRAVE, HIT, MINOR, PLAIN, spell_out
from tiltyard.rules.core.edits.fates import FATE_BADGES
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.schema.catalog import Figure
from tiltyard.rules.core.schema.fields import signed
from tiltyard.rules.core.schema.silhouettes import silhouette_of

_ARMOR = {
    INTACT: Badge("Armor", "Intact: it can block two Wounds.", MINOR),
    DAMAGED: Badge("Armor damaged", "It can block one more Wound."),
    BROKEN: Badge("Armor broken", "It blocks nothing.", HIT, icon="broken"),
}


def card(battle: Battle, fighter: Fighter) -> Card:
    foe, loadout = battle.opponent_of(fighter), fighter.loadout
    return Card(
        fighter.health,
        fighter.stats.health,
        tuple(_badges(battle, fighter) if fighter.standing else _why_out(fighter)),
        arrow=foe.id if foe and fighter.position > 0 else "",
        pose=pose(fighter.fate, dead=False, down=not fighter.standing, prone=False),
        gear=", ".join(item.name for item in (loadout.weapon, loadout.armor, loadout.shield) if item and item.name),
        silhouette=silhouette_of(fighter),
    )


def _why_out(fighter: Fighter) -> Iterator[Badge]:
    if fighter.fate:
        badge = FATE_BADGES[fighter.fate]
        yield badge._replace(text="Conceded") if fighter.fate == CONCEDED else badge
    if not fighter.health:
        yield Badge("Out", "At 0 Health.", GRAVE, icon="senseless")


def _badges(battle: Battle, fighter: Fighter) -> Iterator[Badge]:
    held = battle.rules.fatigue_held
    if fighter.fatigue:
        help = f"Fatigue {fighter.fatigue} of {held}. Any more than that spills over into Health."
        yield Badge(
            f"Fatigue {fighter.fatigue} of {held}",
            help,
            HIT if fighter.fatigue >= held else PLAIN,
            private=True,
            icon="tired",
        )
    if fighter.style not in ("", ORDINARY):
        yield Badge(STYLES[fighter.style].name, STYLES[fighter.style].help, GOOD)
    if fighter.deed:
        yield Badge("Busy", BUSY_HELP, HIT, icon="waiting")
    if fighter.unaware:
        yield Badge("Unaware", UNAWARE_HELP, HIT, icon="unaware")
    if fighter.has_favor:
        yield Badge("Favor", FAVOR_HELP, GOOD, icon="helped")
    if fighter.redraw:
        yield Badge("Redraw", REDRAW_HELP, GOOD)
    if fighter.loadout.armor:
        yield _ARMOR[fighter.armor]
    if fighter.has_shield:
        yield Badge("Shield", "Not yet used: it can shorten one shift.", MINOR)
    if not battle.opponent_of(fighter) and battle.foes_of(fighter):
        if any(fighter in each for each in helpers(battle).values()):
            yield Badge("Helping", HELPING_HELP, GOOD, icon="helped")
        else:
            yield Badge("Waiting", "Faces the next enemy to come free.", MINOR)
    yield from modifiers.badges(fighter, SUMS)


def track(battle: Battle, one: Fighter, other: Fighter) -> Link:
    """Return a pair's track. Its marker is driven toward whoever is behind, and each step bears their Position."""
    end = battle.rules.track_end
    steps = tuple(position_in_words(-abs(step)) for step in range(-end, end + 1))
    behind = -abs(one.position)
    label = f"{position_in_words(behind)} costs {cost_in_words(*battle.rules.cost_at(behind))}"
    return Link(one.id, other.id, label if behind else "Level", track=steps, step=end + one.position)


def figures(rules: HouseRules, fighter: Fighter) -> list[Figure]:
    terms = modifiers.add(fighter, "draw", True, None, base(rules, fighter), lambda when: False)
    blocks = f"Blocks {fighter.blocks_left}" if fighter.blocks_left else "None"
    return [
        Figure("Clash", f"Power {signed(sum(terms.values()))}", spell_out(terms)),
        Figure("Health", str(fighter.stats.health), "Their own, or the house rules' in place of the standard 6"),
        Figure("Armor", blocks, "How many Wounds it can block, at its best"),
        Figure("Shield", "Carried" if fighter.has_shield else "None", "A Shield shortens one shift in a fight"),
    ]
