"""The exact chances of the coming Clash, from the cards that each side has left."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

from tiltyard.rules.clash_styles.catalog.deck import parse_deck, power_of
from tiltyard.rules.clash_styles.catalog.styles import ORDINARY
from tiltyard.rules.clash_styles.play.deeds import DEEDS
from tiltyard.rules.clash_styles.play.state import Battle, Fighter
from tiltyard.rules.clash_styles.play.totals import clash_terms, draws_two
from tiltyard.rules.core.engine.fight import APP_DICE
from tiltyard.rules.core.engine.odds import contest
from tiltyard.rules.core.schema.items import DROP, Deed


def forecast(battle: Battle, fighter: Fighter, foe: Fighter, style: str) -> str:
    ours, theirs = _totals(battle, fighter, foe, style), _totals(battle, foe, fighter, ORDINARY)
    ways: Counter[int] = Counter()
    for one, other in product(ours, theirs):
        ways[(one > other) - (one < other)] += ours[one] * theirs[other]
    return f"{contest(ways[1], ways[0], ways[-1])} against an ordinary Clash"


def busy_forecast(battle: Battle, fighter: Fighter, foe: Fighter, deed: Deed) -> str:
    """Return the odds of any stunt, and those of the Clash that follows a deed."""
    if deed.do == DROP:
        return ""
    clash = forecast(battle, replace(fighter, deed=deed), foe, ORDINARY)
    return ". ".join(filter(None, (DEEDS.forecast(battle, fighter, deed), f"{clash}, leaving out what this does")))


def _totals(battle: Battle, fighter: Fighter, foe: Fighter, style: str) -> Counter[int]:
    """Count the ways to reach each total. A real deck is taken to be whole, and Favor to keep the higher card."""
    deck, count = parse_deck(battle.rules.deck), 1 + draws_two(fighter, foe)
    pile = battle.pile(fighter.side) if fighter.dice_mode == APP_DICE else []
    cards = pile if len(pile) >= count else deck
    powers = [0] if fighter.unaware else [power_of(max(hand)) for hand in combinations(cards, min(count, len(cards)))]
    added = sum(clash_terms(battle, fighter, foe, style).values())
    return Counter(max(0, power + added) for power in powers)
