"""The words of Clash styles. `core/display/glossary.py` gives the tables' form."""

from tiltyard.rules.clash_styles.catalog.styles import STYLES
from tiltyard.rules.clash_styles.play.state import BUSY_HELP, FAVOR_HELP, HELPING_HELP, REDRAW_HELP, UNAWARE_HELP

# fmt: off
TERMS = {
    "An Exchange": {
        "Exchange": "One round for a pair: both declare a style and draw a card, and the track between them shifts.",
        "Declare": "Each fighter declares a style, or concedes, before any card is drawn.",
        "Draw | Draws": "Each fighter draws a card from their side's deck.",
        "Resolve": "The totals are compared, armor and the track change, and both pay for their Position.",
        "Opponent | Opponents | Face": "The one enemy whom a fighter faces. Anyone left over helps a friend.",
        "Two on one": HELPING_HELP,
        "Concession": "A fighter may leave the fight before any draw. Their pair then has no Exchange.",
        "Favor | Card to keep": FAVOR_HELP,
        "Redraw | Redraws": REDRAW_HELP,
        "Unaware": UNAWARE_HELP,
        "Busy": BUSY_HELP,
    },
    "Styles": {
        "Style | Styles": "How a fighter goes about this Exchange. It changes their total, and what follows from it.",
        **{style.name: style.help for style in STYLES.values()},
    },
    "Totals": {
        "Clash total | Clash": "Power + base + style. The higher total shifts the track, and a wide margin further.",
        "Power": "The number on the card that they drew.",
        "Base | Weapon base | Unarmed base": "What their weapon's weight adds to every total.",
        "Trigger": "A card marked ! or Momentum. It drops the opponent's armor a step, whoever wins.",
        "Minimum | to the minimum of 0": "No total or cost falls below 0.",
    },
    "Costs": {
        "Position | at Position *": "Where a fighter stands on the pair's track. It is paid for after every Exchange.",
        "Position Fatigue": "The Fatigue that their Position costs, less 1 if they Braced.",
        "Fatigue": "It builds up from Exchange to Exchange, and past its limit spills over into Health.",
        "Spillover | for * Fatigue past *": "Each point of Fatigue beyond what they can hold costs Health.",
        "Wound": "The price of a bad Position. Unless armor blocks it, it costs Health.",
        "Health | Health lost": "Lost to unblocked Wounds, and to Fatigue that spills over.",
        "Armor": "Intact, Damaged or Broken. Unless it is Broken, it blocks a Wound and drops a step.",
        "Shield | Shields": "Shortens one shift against its bearer, once a fight.",
    },
}

FIELDS = {
    "HouseRules": {
        "unarmed light standard heavy": "The base that this adds to every Clash total.",
        "one_step two_steps": "The least margin between the totals that shifts the track this far.",
        "plus_2_fatigue plus_1_fatigue level_fatigue minus_1_fatigue minus_2_fatigue":
            "The Fatigue taken for ending an Exchange at this Position.",
        "plus_2_wounds plus_1_wounds level_wounds minus_1_wounds minus_2_wounds":
            "The Wounds taken for ending an Exchange at this Position.",
    },
    "Loadout": {"weapon": "Its weight gives their base."},
    "Fighter": {
        "health": "What is left of their Health. They are out at 0.",
        "shield_used": "It has shortened a shift, and cannot again in this fight.",
    },
}
# fmt: on
