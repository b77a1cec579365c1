"""Steel Age's words. `core/display/glossary.py` gives the tables' form."""

from tiltyard.rules.core.display.glossary import DECLARED
from tiltyard.rules.steel_age.play.state import CONDITIONS

# fmt: off
TERMS = {
    "A round": {
        "Opening Order": "Who acts first: 2d6 + Mind + Command, rolled once a fight. Mind breaks a tie.",
        "Opening | Opening action": "The first phase. Everyone who is not Engaged takes one action, in Opening Order.",
        "Melee phase": "The Engaged declare targets, Clash for Momentum, and Press if they hold it.",
        "Closing | Closing action": "After Melee, everyone who is not Engaged takes one more action.",
        "Aftermath": "The round's end: Fatigue is gained, the bleeding may die, and morale and spells are checked.",
        "Turn": "One combatant's action in Opening or Closing.",
    },
    "Melee": {
        "Engaged": "Next to a standing enemy. The Engaged fight in Melee, in place of their actions.",
        "Target | Targets": "The enemy whom a fighter goes for. Only a Clash won against one's target gains Momentum.",
        "Clash | Clashes": "Opposed 2d6 + Melee + Prowess + Reach. Beating one's target gains Momentum over them.",
        "Momentum": "Control of a duel. Its holder Presses, round after round, with no new Clash until it is lost.",
        "Press | Press attacks":
            "The attack of whoever holds Momentum: 2d6 + Melee + Prowess. It hits if it beats the Defense, and "
            "loses Momentum if it falls below.",
        "Defense | Defenses":
            "Against a Press, 2d6 + Melee + Prowess + shield. Against a shot, 2d6 + range band + cover.",
        "Rear": "The three squares at someone's back. An attacker there wins the Clash without a roll.",
        "Reach": DECLARED,
        "Brace": "An Opening action, worth +1 on the first roll that they make in this round's Melee.",
        "Shield": "Adds its bonus against a Press, and is Partial cover against a shot from the front.",
        "Disengage": "Leaving a melee. It takes a win in every Clash, and no enemy's Momentum carried over them.",
        "Withdrawal": "The short move that a won Disengage earns, made as Closing ends.",
        "Stay and Press": "Give up the withdrawal, and use the Momentum that the Clash gained.",
        "Knockdown": "Optional: a Press won by a wide raw margin may put the target Prone in place of damage.",
        "Last Push": "Optional: once a day, a fighter ignores Fatigue for a round, and then gains 1 more.",
        "Not now": "Keep the Last Push for a later round.",
        "Breaking free": "A captive's struggle against whoever holds them, on their Closing turn. A tie holds.",
        "Hold": "Keeping a captive Restrained. The holder makes no Press, and rolls against each try to break free.",
        "Restrainers": "When two or more hold one captive, each adds +1.",
        "Flat | *, Unaware": "The Unaware roll no defense: a 4 stands in for their dice and their total.",
    },
    "Shots": {
        "Shot": "2d6 + Ranged + the weapon's attribute. It hits if it beats the target's Defense.",
        "Range band | Point Blank | Short | Medium | Long | Extreme":
            "Distance adds to the Defense against a shot: +0 at Point Blank, then +1 Short, +2 Medium, +3 Long and "
            "+4 Extreme.",
        "Release": "Shoot or throw the ready missile, which leaves the weapon unready.",
        "Ready": "Load a missile weapon, or swap to another weapon.",
        "Aimed at": "The shooter took Aim, so the range counts as one band nearer.",
        "Cover | Partial cover | Solid cover | Cover taken":
            "Adds to the Defense against a shot. A shield and surroundings together count as Solid at most.",
        "Parapet or window": "Partial cover for a target who is right behind one, or behind a portcullis.",
        "In melee": "The shooter's allies beside the target are cover for it: Partial for one, Solid for more.",
        "Stray shot | Strikes":
            "A bad miss into a melee strikes one of the shooter's allies, with the dice against 4 as margin.",
        "Poor visibility": "−2 to shoot at someone unlit in poor light.",
        "Shooting blind": "−2 to shoot at someone unseen, if you agree that the shooter knows where they are.",
    },
    "Height and mounts": {
        "High ground": "Tiltyard's own: a bonus in the Clash for whoever is 5′ or more higher. A saddle counts as 5′.",
        "From above": "Tiltyard's own: a bonus to a shot from 10′ or more above its target.",
        "Charge": "Tiltyard's own: extra Damage on a rider's first hit of a round, after a move of 15′ or more.",
        "Mount | Dismount": "Tiltyard's own actions. A rider moves at the mount's pace, and the mount has no turn.",
        "Raise the portcullis | Raising": "Tiltyard's own. It takes two actions in a row, from either side of it.",
        "Lift | Set down":
            "Tiltyard's own. Lifting the fallen is an action, and halves the bearer's pace. Setting down is free.",
    },
    "Wounds": {
        "Damage | Shot Damage": "Margin + attribute + Lethality. Whatever exceeds Resilience is lost from Health.",
        "Margin": "The attacker's raw dice less the defender's, with no modifiers. It can be negative.",
        "Lethality": DECLARED,
        "Resilience": "Toughness mod + Armor Value. It is taken off the Damage of every hit.",
        "Toughness": "How hardy they are. Resilience and a beast's morale use its modifier.",
        "Armor": "Its Armor Value is added to Resilience.",
        "Health": "What wounds take away. At 0 they fall, and make a Trauma Check.",
        "Fatigue | Fatigue gained":
            "Gained in Aftermath, from hits, wounds, bleeding or being Swarmed. From the next round on it lowers "
            "their rolls.",
        "Hit | Hits": "Each hit taken in the round gives 1 Fatigue, even if it did no harm.",
        "Swarmed": "1 Fatigue for losing a Clash while two or more enemies target them, unless they were hit.",
        "Trauma Check | Trauma threshold":
            "At 0 Health, 2d6 at or under Toughness − Wound Margin survives. A threshold under 2 kills at once.",
        "Wound Margin": "How far the blow went past the Health that they had left.",
        "Stabilize": "Two actions and a Healing check, which stop someone at 0 Health from bleeding.",
        "Helpless": "Unable to defend at all. You decide whether a blow kills them, or calls for a Trauma Check.",
    },
    "Checks and other actions": {
        "Challenge Mark": "The CM: the number that a check must exceed. Missing by 4 or more is a hard failure.",
        "Morale": "A side's check when its leader falls or its losses are heavy. Failure is Panic; a hard one, Rout.",
        "Leader fell": "−2 on every morale check of the round in which the leader fell.",
        "Flight": "The Routed run from the enemy on their Closing turn.",
        "Parting blow": "A free hit on someone who flees, by each adjacent enemy. The dice against 4 are its margin.",
        "Footing": "2d6 + Acrobatics + Prowess, to stay upright on treacherous ground near an enemy.",
        "Casting | Cast | Complete spell":
            "A spell takes two actions, and being Engaged ends it. The roll is Casting + its attribute.",
        "Sustain | Sustaining": "A casting roll in each Aftermath, which keeps a spell going.",
        "Close in": "Move toward an enemy, and Engage them if they are near enough.",
        "Go Prone": "Drop to the ground.",
        "Stand": "Get up from Prone, which must be done before moving.",
        "Use Item": "Use something carried, on oneself or a neighbor, or throw it. If it has no results, you apply it.",
        "Pass": "Do nothing with this action.",
    },
    "Conditions": {name.capitalize(): meaning for name, meaning in CONDITIONS.items()},
}

_SEES = "Poor light and darkness do not hinder them."
FIELDS = {
    "Creature": {
        "toughness": "How hardy they are.",
        "casting": "Their skill with spells.",
        "sees_in_dark": _SEES,
        "spells": "The spells that they are offered on their turn.",
    },
    "Trait": {"sees_in_dark": _SEES},
    "Spell": {"lethality": "Added to the Damage of an attack spell."},
    "HouseRules": {
        "pace": "Feet covered by one Move, for a creature with no Pace of its own.",
        "withdrawal": "How far a won Disengage lets a fighter withdraw.",
        "point_blank short medium long extreme": "The greatest distance in this range band.",
        "knockdown last_push": "One of the book's optional rules.",
    },
    "Carried": {"weapon": "One of the library's weapons."},
    "Fighter": {
        "health": "What is left of their Health. At 0 they are Incapacitated.",
        "nerve": "Whether a failed morale check has left them Panicked or Routed.",
        "blind_for": "Rounds until they see again.",
        "momentum": "The enemy whom they Press without a new Clash.",
        "holding": "The captive whom they keep Restrained.",
        "aim": "Their next shot at this enemy counts as one range band nearer.",
        "target": "The enemy whom they are offered first when targets are declared.",
        "ammo": "What remains to shoot or throw, for each weapon.",
        "pushed": "They are not offered another until you start a new day.",
    },
    "Action": {
        "face": "The way that they face at the end of the move.",
        "rear": "They reach the enemy from behind, where there is no map to show it.",
        "item": "What they use. It is named in the log.",
        "caught": "Without a map, you say who is in the area.",
        "spell": "What they cast. It is named in the log.",
        "lethality": "Give a number to make the spell an attack, which is resolved as a shot.",
        "attribute": "Added to the casting roll, and to an attack's Damage.",
        "sustained": "Rolled for again in each Aftermath.",
    },
    "Orders": {
        "do": "What they do on their next turn, without being asked.",
        "target": "The enemy whom they move toward.",
        "face": "The way that they face afterwards.",
    },
}
# fmt: on
