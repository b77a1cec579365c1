"""The draw, with Favor and redraws."""

from tiltyard.rules.clash_styles.catalog.deck import card_text, in_words, parse_deck, power_of, trigger_of
from tiltyard.rules.clash_styles.catalog.styles import ORDINARY, STYLES
from tiltyard.rules.clash_styles.play.dealing import Deal
from tiltyard.rules.clash_styles.play.declaring import declare_styles
from tiltyard.rules.clash_styles.play.pairing import helpers
from tiltyard.rules.clash_styles.play.state import DRAW, Battle, Fighter, Hand, Pair, both_ways
from tiltyard.rules.clash_styles.play.totals import clash_terms, clash_total, draws_two, why_no_style
from tiltyard.rules.core.engine import modifiers
from tiltyard.rules.core.engine.questions import Decide, Decision, Option
from tiltyard.rules.core.engine.table import Table

KEEP, REDRAW = "keep", "redraw"
_PLACES = ("first", "second")


def clashing(battle: Battle) -> list[Pair]:
    """Return the pairs who have drawn against each other. One that the GM has made since waits an Exchange."""
    return [pair for pair in battle.pairs() if all(each.hand and each.hand.against == each.opponent for each in pair)]


def begin_draw(battle: Battle, table: Table) -> None:
    battle.phase = DRAW
    battle.then(draw)


def draw(battle: Battle, table: Table) -> None:
    fighters = both_ways(battle.pairs())
    if not all(fighter.style for fighter, _ in fighters):  # the GM has paired someone since styles were declared
        battle.plan(declare_styles, draw)
        return
    deal, hands = Deal(battle), []
    for fighter, foe in fighters:
        style = ORDINARY if why_no_style(battle, fighter, foe) else fighter.style
        hands.append((fighter, style, hand := Hand(foe.id, clash_terms(battle, fighter, foe, style))))
        note = "" if style == ORDINARY else STYLES[style].name
        notes = [f"Favor, {place}" for place in _PLACES] if draws_two(fighter, foe) else [note]
        for each in () if fighter.unaware else notes:
            deal.add(fighter, hand.terms, each)
    table.roll("Draws", deal.rolls)
    for friend, helping in helpers(battle).items():
        for helper in helping:
            table.tell("helps", helper, friend)
    for one, other in fighters[::2]:
        if one.has_favor and other.has_favor:
            table.tell("favor-cancels", one, other)
    for fighter, style, hand in hands:
        fighter.style, fighter.hand, fighter.favor, fighter.hidden = style, hand, False, False
        modifiers.spend(fighter, hand.terms)
        if fighter.unaware:
            table.tell("unaware", fighter)
    _take_cards(battle, table, deal, "draws")


def _take_cards(battle: Battle, table: Table, deal: Deal, event: str) -> None:
    deal.discard(table)
    for roll in deal.rolls:
        fighter = battle.combatants[roll.who]
        _cards(fighter).append(roll.dice)
        table.tell(event, fighter, None, roll, card=in_words(roll.dice))


def _cards(fighter: Fighter) -> list[int]:
    return fighter.hand.cards if fighter.hand else []


class KeepChoice(Decide):
    def __init__(self, fighter: Fighter, foe: Fighter) -> None:
        super().__init__(fighter.id, KEEP, foe.id)
        self.fighter, self._cards = fighter, _cards(fighter)

    def options(self) -> list[Option[Decision]]:
        return [
            Option(f"Keep the {place}", Decision(place), card_text(card), in_words(card), key=place[0].upper())
            for place, card in zip(_PLACES, self._cards, strict=True)
        ]

    def default(self) -> Decision:
        return Decision(_PLACES[self._cards.index(max(self._cards))])

    def settled(self) -> Decision | None:
        """Return the higher card, unless the lower alone bears a trigger."""
        low, high = sorted(self._cards)
        return None if trigger_of(low) and not trigger_of(high) else self.default()


def keep_one(battle: Battle, table: Table) -> None:
    choices = [KeepChoice(fighter, foe) for fighter, foe in both_ways(clashing(battle)) if len(_cards(fighter)) == 2]
    for choice, answer in zip(choices, table.choose_all("Favor", choices), strict=True):
        cards = _cards(choice.fighter)
        cards[:] = [cards[_PLACES.index(answer.do)]]
        table.tell("keeps", choice.fighter, card=in_words(cards[0]))


class RedrawChoice(Decide):
    def __init__(self, battle: Battle, fighter: Fighter, foe: Fighter) -> None:
        super().__init__(fighter.id, REDRAW, foe.id)
        self.fighter, self._foe, self._deck = fighter, foe, parse_deck(battle.rules.deck)

    def other_names(self) -> dict[str, dict[str, str]]:
        return {REDRAW: {"do": REDRAW}}

    def options(self) -> list[Option[Decision]]:
        score = f"{clash_total(self.fighter).total} to {clash_total(self._foe).total} as it stands."
        return [
            Option(f"Keep the {card_text(_cards(self.fighter)[0])}", Decision(KEEP), hint=score, key="K"),
            Option("Redraw", Decision(REDRAW), hint="The new card stands, better or worse.", key="R"),
        ]

    def advice(self) -> Decision:
        is_low = power_of(_cards(self.fighter)[0]) * len(self._deck) < sum(map(power_of, self._deck))
        return Decision(REDRAW if is_low and clash_total(self.fighter).total <= clash_total(self._foe).total else KEEP)


def offer_redraws(battle: Battle, table: Table) -> None:
    choices = [
        RedrawChoice(battle, fighter, foe)
        for fighter, foe in both_ways(clashing(battle))
        if _cards(fighter) and (fighter.redraw or table.volunteers(fighter.id, REDRAW))
    ]
    answers = table.choose_all("Redraws", choices)
    for choice, answer in reversed([*zip(choices, answers, strict=True)]):
        choice.fighter.redraw = False
        if answer.do == REDRAW:
            battle.then(redraw, choice.who)


def redraw(battle: Battle, table: Table, who: str) -> None:
    fighter, deal = battle.combatants[who], Deal(battle)
    if fighter.hand and any(fighter in pair for pair in clashing(battle)):
        deal.add(fighter, fighter.hand.terms, f"In place of the {card_text(fighter.hand.cards[0])}")
        table.roll("Redraw", deal.rolls)
        fighter.hand.cards.clear()
        _take_cards(battle, table, deal, "redraws")
