"""A fighter, and a pair's track, at a glance."""

from collections.abc import Iterator

from tiltyard.rules.clash_styles.house_rules import HouseRules
from tiltyard.rules.clash_styles.state import CONCEDED, FAVOR_HELP, REDRAW_HELP, UNAWARE_HELP, Bout, Fighter
from tiltyard.rules.clash_styles.stats import BROKEN, DAMAGED, INTACT, SUMS
from tiltyard.rules.clash_styles.styles import ORDINARY, STYLES
from tiltyard.rules.clash_styles.totals import base
from tiltyard.rules.clash_styles.words import cost_in_words, position_in_words
from tiltyard.rules.core import modifiers
from tiltyard.rules.core.cards import Badge, Card, Link, pose
from tiltyard.rules.core.fates import FATES
from tiltyard.rules.core.fields import signed
from tiltyard.rules.core.kinds import Figure
from tiltyard.rules.core.log import GOOD, GRAVE, HIT, MINOR, PLAIN, spell_out

_ARMOR = {
    INTACT: Badge("Armor", "Intact: it can block two Wounds.", MINOR),
    DAMAGED: Badge("Armor damaged", "It can block one more Wound."),
    BROKEN: Badge("Armor broken", "It blocks nothing.", HIT),
}


def card(bout: Bout, fighter: Fighter) -> Card:
    foe, loadout = bout.opponent_of(fighter), fighter.loadout
    return Card(
        fighter.health,
        fighter.stats.health,
        tuple(_badges(bout, fighter) if fighter.standing else _why_out(fighter)),
        arrow=foe.id if foe and fighter.position > 0 else "",
        pose=pose(fighter.fate, dead=False, down=not fighter.standing, prone=False),
        gear=", ".join(item.name for item in (loadout.weapon, loadout.armor, loadout.shield) if item and item.name),
    )


def _why_out(fighter: Fighter) -> Iterator[Badge]:
    if fighter.fate:
        yield Badge("Conceded" if fighter.fate == CONCEDED else FATES[fighter.fate], "Out of the fight.", MINOR)
    if not fighter.health:
        yield Badge("Out", "At 0 Health.", GRAVE)


def _badges(bout: Bout, fighter: Fighter) -> Iterator[Badge]:
    held = bout.rules.fatigue_held
    if fighter.fatigue:
        help = f"Fatigue {fighter.fatigue} of {held}. Any more than that spills over into Health."
        yield Badge(f"F{fighter.fatigue}/{held}", help, HIT if fighter.fatigue >= held else PLAIN)
    if fighter.style not in ("", ORDINARY):
        yield Badge(STYLES[fighter.style].name, STYLES[fighter.style].help, GOOD)
    if fighter.unaware:
        yield Badge("Unaware", UNAWARE_HELP, HIT)
    if fighter.has_favor:
        yield Badge("Favor", FAVOR_HELP, GOOD)
    if fighter.redraw:
        yield Badge("Redraw", REDRAW_HELP, GOOD)
    if fighter.loadout.armor:
        yield _ARMOR[fighter.armor]
    if fighter.has_shield:
        yield Badge("Shield", "Not yet used: it can shorten one shift.", MINOR)
    if not bout.opponent_of(fighter) and bout.foes_of(fighter):
        yield Badge("Waiting", "Faces the next enemy to come free.", MINOR)
    yield from modifiers.badges(fighter, SUMS)


def track(bout: Bout, one: Fighter, other: Fighter) -> Link:
    """The marker is driven toward whoever is behind, and each step bears that one's Position."""
    end = bout.rules.track_end
    steps = tuple(position_in_words(-abs(step)) for step in range(-end, end + 1))
    behind = -abs(one.position)
    label = f"{position_in_words(behind)} costs {cost_in_words(bout.rules, behind)}"
    return Link(one.id, other.id, label if behind else "Level", track=steps, step=end + one.position)


def figures(rules: HouseRules, fighter: Fighter) -> list[Figure]:
    terms = base(rules, fighter)
    modifiers.add(fighter, "draw", True, None, terms, lambda when: False)
    blocks = {INTACT: "Blocks 2", DAMAGED: "Blocks 1"}.get(fighter.armor_state, "None")
    return [
        Figure("Clash", f"Power {signed(sum(terms.values()))}", spell_out(terms)),
        Figure("Health", str(fighter.stats.health), "Their own, or the house rules' in place of the standard 6"),
        Figure("Armor", blocks, "How many Wounds it can block, at its best"),
        Figure("Shield", "Carried" if fighter.has_shield else "None", "A Shield shortens one shift in a fight"),
    ]
