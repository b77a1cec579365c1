"""The words and fields that mean the same in every game. `glossary.py` gives the tables' form."""

OWN_TRAIT = "One of their traits, or of their gear's."

TERMS = {
    "In every game": {
        "Traits | Trait": "Named modifiers, immunities and reminders. A trait appears by name in each sum it changes.",
        "Situation": "A modifier that you added to this roll or sum.",
        "Standing": "Whether they are still in the fight, or have surrendered, been captured or escaped.",
    },
    "Beyond the book (Tiltyard's own)": {
        "Check": "A roll that you call for, with results at stake. It costs nothing.",
        "Stunt": "A check that costs a turn or an attack. The library keeps those that you use again.",
        "Resistance": "The roll of a check's target, which the check must beat.",
        "Result": "Something that happens to a combatant: harm, healing, a condition, a modifier, a push.",
        "Lingering result": "One that happens as each round ends, as poison does. A second dose renews it.",
        "Amount": "The dice that say how much a result harms or heals. One roll serves for all whom it catches.",
        "Dice": "A free roll, which changes nothing in the fight.",
        "Bonus": "The number that is added to the dice.",
        "Zone": "Ground that burns, slows, lights or blinds. It acts as each round ends.",
        "Moving freely": "Until an enemy is alerted there are no rounds, and you walk the party through the map.",
        "Use item": "Use up something that they carry, on themselves or on another.",
        "Who is caught": "Without a map, you say whom an item that catches several lands on.",
        "Gear": "Pick something up, take it from the fallen, hand it over or drop it.",
    },
}

FIELDS = {
    "Named": {"name": "What it is called in lists, in the log and on paper."},
    "Trait": {
        "effects": "What it adds to rolls and sums, always or in some circumstance.",
        "immune": "What cannot happen to whoever has it.",
        "at_round": "Remind once, when this round comes.",
    },
    "Effect": {
        "amount": "Added to the roll or sum. Below 0, it is taken off.",
        "on": "The roll or sum that it changes.",
        "when": "The circumstance in which it counts.",
    },
    "Result": {"on": "The roll or sum that the modifier changes."},
    "Zone": {"squares": "The ground that it covers."},
    "Loadout": {"items": "Things to use in a fight, such as a draught or a horn."},
    "CarriedItem": {
        "name": "What a fight calls it. Left blank, it has the name of the library's item.",
        "count": "How many times it can be used.",
        "item": "The library's item, which says what it does.",
    },
    "Combatant": {
        "name": "What the roster and the log call them.",
        "side": "The side that they fight for.",
        "dice": "Whether the app rolls for them, or you type what was rolled at the table.",
        "uses": "What remains of each trait that has limited uses.",
        "stats": "Their numbers in this fight. The library's are left as they are.",
        "loadout": "What they carry in this fight. A Party member's goes home with them when it ends.",
    },
    "Side": {"name": "What the log and the Sides menu call it."},
    "Engage": {
        "how": "How the two stand to each other, where there is no map to show it.",
        "target": "The other of the two.",
    },
    "UseTrait": {"trait": "The limited trait that loses one use."},
    "Reorder": {"place": "Their new place in the order, where 1 is first."},
    "Stance": {"other": "The other side.", "stance": "Only sides that are hostile fight each other."},
    "AddSide": {"name": "What the log and the Sides menu call it."},
    "CallUp": {"who": "The reserve who enters now."},
    "Yield": {"fate": "How everyone of the side who still stands leaves the fight."},
}
