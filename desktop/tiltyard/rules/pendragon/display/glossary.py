"""Pendragon's words. `core/display/glossary.py` gives the tables' form."""

from tiltyard.rules.core.display.glossary import DECLARED
from tiltyard.rules.pendragon.play.actions import ACTIONS
from tiltyard.rules.pendragon.play.state import CONDITIONS

# fmt: off
TERMS = {
    "A round": {
        "Declare | Declare actions | Action": "Everyone picks an action and a foe, before any die is rolled.",
        "Resolve": "Traits, horses and squires are seen to, and then every opposed roll is made.",
        "Outcome": "Damage, knockdown, lost weapons and wounds follow from the rolls. All blows land at once.",
        "Movement": "Late risers get up, and Rearm, Mount, Evade and Flee take effect.",
    },
    "Rolls": {
        "Skill | * needs": "The value to roll: a d20 at or under it succeeds. Modifiers change the value, not the die.",
        "Opposed rolls": "Both roll a d20. A critical beats a success, and otherwise the higher success wins.",
        "Weapon skill | Sword | Dagger | Axe | Mace | Spear | Lance | Hafted | Bow | Javelin | Natural": DECLARED,
        "Shots": "A bow or javelin rolls its skill unopposed, before the opposed rolls. Armor counts, and no shield.",
        "Critical": "A roll of exactly the value. It beats any plain success, and a win with it deals more dice.",
        "Fumble": "A roll of 20, unless the value is 20 or more. A sword or dagger is dropped; other weapons break.",
        "Partial success": "The loser succeeded too, so their shield, or else their weapon's parry, counts.",
        "Tie | A tie: *": "Equal successes, or two criticals. Both deal damage, unless one is strong enough to Bind.",
        "Lead": "The difference between two rolls, with a critical counted as 20 and a failure as 0.",
        "Bind": "Opposed STR, in place of a tie's damage. A clear lead disarms the loser.",
        "Height": "A rider has it over someone on foot, and anyone standing has it over the prone.",
        "Several opponents | for * opponents": "Each foe after the first lowers every roll, unless they are ignored.",
        "Horsemanship cap": "In the saddle, no skill counts for more than Horsemanship.",
        "Famous traits": "With Reckless or Prudent at 16 or more, attacking in another way takes the opposite trait.",
        "Getting up": "Opposed DEX decides whether they are on their feet before the attack, or after it.",
        "A fumbled charge": "The lance breaks, and Horsemanship decides how badly the rider comes off.",
        "Value": "The number that you gave, for a skill or a trait that the stat block lacks.",
        "Experience checks": "Ticks earned on a skill or trait. They are listed after the fight.",
    },
    "Damage": {
        "Damage | Damage dice": "The d6s of a blow: (STR + SIZ) ÷ 6, and whatever the weapon and the action add.",
        "Own dice | for STR and SIZ": "Their own dice: (STR + SIZ) ÷ 6, rounded.",
        "Horse's dice | for the horse": "A charge with a lance or spear deals the horse's dice in place of their own.",
        "Bow's dice | for the bow": "A bow deals its own dice in place of the archer's.",
        "Mace against mail": "A mace deals 1d6 more to someone in mail.",
        "Punch": "With empty hands they deal (STR + SIZ) ÷ 6 points, and roll no dice.",
        "To exceed": "A grapple works only if the winner's damage dice come to more than this.",
        "Protection": "What is taken off a blow: armor always, and a shield or parry on a partial success or a tie.",
        "Armor": "Its Protection is taken off every blow.",
        "Shield | Shields against axes": "Taken off a blow on a partial success or a tie, but only 1d6 of an axe.",
        "Wound": "Damage less Protection, which comes off Hit Points. CON or more is a Major Wound.",
        "Hit Points": "What wounds take away. Under a quarter of them is unconscious, and 0 or less is dying.",
        "Knockdown": "Damage above SIZ, before armor, calls for a DEX roll or a fall. Above twice SIZ they just fall.",
        "Fall | Falls": "A fall from the saddle deals damage past armor, and drops the weapon.",
        "Move": "How fast they are, on foot or on their horse.",
    },
    "Actions": {info.label: info.hint for do, info in ACTIONS.items() if do != "bind"},
    "Conditions": {name.replace("-", " ").title(): meaning for name, meaning in CONDITIONS.items()},
}

FIELDS = {
    "Creature": {"reckless prudent": "A personality trait."},
    "Weapon": {"dice": "Dice that it adds to every blow, or takes off."},
    "Armor": {"points": "Armor counts whatever was rolled."},
    "Shield": {"points": "It stops only 1d6 of an axe."},
    "HouseRules": {
        "defend reckless charge": "Added to the skill of whoever takes this action.",
        "weakness": "Taken off the skill of whoever aims at a weak spot.",
        "outnumbered": "Taken off every roll, for each foe after the first.",
        "critical": "The dice that a win with a critical adds.",
        "prudent_armor": "Taken off every blow at someone who fights prudently.",
        "weakness_skill bash_siz bind_str": "Nobody with less can take this action.",
    },
    "Loadout": {"horse": "With one, they start in the saddle."},
    "Knight": {
        "health": "What is left of their Hit Points. It can fall below 0.",
        "grip": "Whether their weapon is in hand, dropped, broken or thrown.",
        "target": "The foe whom they are offered first.",
        "held_by": "Whoever has them in a grapple.",
    },
    "Heal": {"gain": "Added to their Hit Points, up to the full number."},
    "AwardCheck": {"name": "What the experience check is for."},
    "Face": {"target": "The other of the two.", "how": "Whether the two fight with weapons, brawl, or are apart."},
    "Race": {"target": "The one whom they roll DEX against."},
}
# fmt: on
