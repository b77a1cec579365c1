"""The exact chances of the coming Clash, from the cards that each side has left."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

from tiltyard.rules.clash_styles.catalog.deck import parse_deck, power_of
from tiltyard.rules.clash_styles.catalog.styles import ORDINARY, STYLES
from tiltyard.rules.clash_styles.play.answers import CONCEDE
from tiltyard.rules.clash_styles.play.deeds import DEEDS
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.clash_styles.play.totals import clash_terms, draws_two, why_futile
from tiltyard.rules.core.engine.fight import APP_DICE
from tiltyard.rules.core.engine.odds import contest
from tiltyard.rules.core.schema.items import DROP, Deed


def forecast(battle: Battle, fighter: Fighter, foe: Fighter, style: str, reply: Deed | None = None) -> str:
    """Return the odds of a style against what the foe has declared, or else against an ordinary Clash."""
    if reply and reply.do == CONCEDE:
        return f"{foe.name} concedes"
    other_style = reply.do if reply and reply.do in STYLES else foe.style or ORDINARY
    if reply and reply.do not in (*STYLES, DROP):
        foe = replace(foe, deed=reply)
    ours, theirs = _totals(battle, fighter, foe, style), _totals(battle, foe, fighter, other_style)
    ways: Counter[int] = Counter()
    for one, other in product(ours, theirs):
        ways[(one > other) - (one < other)] += ours[one] * theirs[other]
    against = "a Busy foe" if foe.deed else "an ordinary Clash" if other_style == ORDINARY else STYLES[other_style].name
    warning = why_futile(foe, style)
    return f"{contest(ways[1], ways[0], ways[-1])} against {against}" + f". {warning}" * bool(warning)


def busy_forecast(battle: Battle, fighter: Fighter, foe: Fighter, deed: Deed, reply: Deed | None = None) -> str:
    """Return the odds of any stunt, and those of the Clash that follows a deed."""
    if deed.do == DROP:
        return ""
    clash = forecast(battle, replace(fighter, deed=deed), foe, ORDINARY, reply)
    return ". ".join(filter(None, (DEEDS.forecast(battle, fighter, deed), f"{clash}, leaving out what this does")))


def _totals(battle: Battle, fighter: Fighter, foe: Fighter, style: str) -> Counter[int]:
    """Count the ways to reach each total. A real deck is taken to be whole, and Favor to keep the higher card."""
    deck, count = parse_deck(battle.rules.deck), 1 + draws_two(fighter, foe)
    pile = battle.pile(fighter.side) if fighter.dice_mode == APP_DICE else []
    cards = pile if len(pile) >= count else deck
    powers = [0] if fighter.unaware else [power_of(max(hand)) for hand in combinations(cards, min(count, len(cards)))]
    added = sum(clash_terms(battle, fighter, foe, style).values())
    return Counter(max(0, power + added) for power in powers)
