"""Reclaimers' words. `core/display/glossary.py` gives the tables' form."""

from tiltyard.rules.core.display.glossary import DECLARED
from tiltyard.rules.reclaimers.play.state import CONDITIONS

# fmt: off
TERMS = {
    "Turns": {
        "Turn | Turns": "Everyone has one turn a round, with a free move and one action. There is no initiative roll.",
        "Test": "2d6 + attribute + skill + modifiers. Double 6 always succeeds, and double 1 always fails.",
        "Attack | Attack * | * Attack": "A test of the weapon's skill. A success hits, unless a Reaction stops it.",
        "Mitigated Attack": "An attack that fails its test, or that a Reaction stops. It does nothing.",
        "Throw": "Any item or melee weapon can be thrown Close, with Physique. It is then out of hand.",
        "Manoeuvre": "A test with an attack's modifiers, which deals only its Extra Damage. You apply its effect.",
        "Range bands": "Reach, Close, Short and Far, from the nearest to the farthest.",
        "Free move": "How far they go on a turn with no penalty, which Agility sets.",
        "Stand": "Spend the turn getting up.",
        "Pick up": "Spend the turn gathering what they dropped.",
        "Put out fire": "Spend the turn on it, and stop burning.",
        "Pass": "Do nothing on this turn.",
    },
    "Modifiers": {
        "Untrained | Untrained *": "The penalty for testing a skill that they lack.",
        "Moving": "−1 for each band moved beyond the free move.",
        "Distance Penalty": "−1 for each band beyond the weapon's range.",
        "Extra Damage": "+1 Damage, bought with a penalty to the attack. It can be taken more than once.",
        "Vitals": "Aimed for at a penalty, or struck by a hit on doubles. They add Injury if any damage gets through.",
        "Combat Modifier | Declaring *": "A trait with a penalty, which counts only on a test that declares it.",
        "Injured": "The penalty to attacks that enemies have bought with Injury. It lasts for the fight.",
        "Resisting": "The test of a check's target. If it passes, the check must be the higher.",
        "Unaware target": "A bonus against someone who has not seen the attack coming.",
        "Outnumbered target": "+1 against someone outnumbered, or +2 beyond two to one.",
    },
    "Reactions": {
        "Reactions | Reaction": "A pool, as large as Agility, spent to Avoid or Parry a hit.",
        "Avoid": "A Reaction: a Reflexes test that cancels a hit.",
        "Parry": "A Reaction to a melee hit: a Physique test, at a penalty, that cancels it.",
    },
    "Damage and Injury": {
        "Damage | Damage, * | * Damage": "What a hit deals. Integrity absorbs what it can, and the rest is Injury.",
        "Unarmed": "Bare hands, which deal impact Damage.",
        "Critical": "A double 6 adds Damage, and strikes the Vitals.",
        "Sundering": DECLARED,
        "Weakness": "+1 Damage: they or their armour are weak to this type.",
        "Resistance": "−1 Damage: they or their armour resist this type. A Penetrating weapon ignores it.",
        "Fire": "Heat Damage, after each turn spent on fire.",
        "Integrity": DECLARED,
        "Injury | Spend Injury": "Damage that got past the armour. The attacker spends it on effects, hit by hit.",
        "Injuring": DECLARED,
        "Endurance | Wounded: Endurance": "The test that keeps the Wounded from being Defeated after they act.",
    },
    "Conditions": dict(CONDITIONS.values()),
}

FIELDS = {
    "Creature": {
        "physique endurance": "A skill, tested with Strength.",
        "coordination reflexes": "A skill, tested with Agility.",
        "ascendancy": "A skill, tested with Spirit.",
    },
    "Weapon": {
        "kind": "How it is used.",
        "extra": "The price of more Damage.",
        "type": "Armour can be weak to a type, or resist it.",
    },
    "HouseRules": {
        "success": "The least total that passes a test.",
        "parry": "Added to the Physique test of a Parry.",
        "vitals": "Added to an attack that aims for the Vitals.",
        "critical": "The Damage that a double 6 adds.",
        "vitals_injury": "The Injury that a Vitals hit adds, if any damage got through.",
    },
    "Loadout": {"armor": "It gives them Integrity, and any Weaknesses and Resistances."},
    "Fighter": {"integrity": "What their armour can still absorb.", "reactions": "How many they have left."},
    "Action": {"skill": "The skill that the manoeuvre tests."},
    "Inflict": {"effect": "One of the effects that Injury buys, applied at no cost."},
    "SetRange": {"band": "The band at which they end up.", "target": "The one whom it is measured from."},
    "Refill": {"repair": "Their Integrity is made whole as well."},
}
# fmt: on
