"""Putting an event into words: whole for the GM, and for the players without what they may not know."""

import re
from typing import Any

from tiltyard.rules.core.display.log import EDIT, Calculation, LogLine, Phrase, PublicLine, join_names
from tiltyard.rules.core.display.secrecy import PlayerKnowledge, mentions
from tiltyard.rules.core.engine.fight import AnyFight, Combatant
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Event
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import plain

UNSEEN = "Someone unseen"
_PRIVATE = re.compile(r"\[(.*?)]")


class EventText:
    """One event in one phrase. A fact that is a combatant, or a list of them, reads as their names.

    An event with the fact `squares` happens there, and the players do not hear of it if fog covers them all.
    """

    def __init__(self, fight: AnyFight, phrase: Phrase, event: Event) -> None:
        self._fight, self._phrase, self._event = fight, phrase, event
        self._players = PlayerKnowledge(fight)
        self._actors = {"who": event.who, "vs": event.vs}
        self._groups = {key: group for key, fact in event.facts.items() if (group := _combatants_in(fact))}
        self._spelled = self._named_in_text()

    @property
    def text(self) -> str:
        return self._fill(self._phrase.text, self._groups)

    @property
    def about(self) -> tuple[str, ...]:
        actors = [each for each in self._actors.values() if isinstance(each, Combatant)]
        others = {each.id: each for group in (*self._groups.values(), self._spelled) for each in group}
        return tuple(each.id for each in (*actors, *(each for each in others.values() if each not in actors)))

    def aloud(self) -> PublicLine | None:
        """Return the line as the players may hear it, or None if they may not."""
        phrase, see = self._phrase, self._players.see
        if phrase.secret or phrase.tone == EDIT or not self._players.see_any_of(self._event.facts.get("squares", ())):
            return None
        groups = {key: [each for each in group if see(each.id)] for key, group in self._groups.items()}
        stand_in = {"who": UNSEEN} if self._is_struck_from_hiding() else {}
        actors = [each for key, each in self._actors.items() if each and key not in stand_in]
        named = (*actors, *self._spelled, *(each for group in groups.values() for each in group))
        about = tuple(dict.fromkeys(each.id for each in named))
        if not (all(groups.values()) and all(map(see, about))):
            return None
        template, counted = self._public_template()
        return PublicLine(self._fill(template, groups, **stand_in), about, counted) if template else None

    def _is_struck_from_hiding(self) -> bool:
        who, vs, players = self._event.who, self._event.vs, self._players
        return bool(self._phrase.felt and who and vs and players.know_numbers_of(vs.id) and not players.see(who.id))

    def _public_template(self) -> tuple[str, tuple[str, ...]]:
        """Return as much of the phrase as the players may hear, and the ids of those whose numbers that gives."""
        template = self._phrase.text
        if not _PRIVATE.search(template):
            return template, ()
        owner = self._actors.get(self._phrase.numbers_of)
        everyone = (*self._actors.values(), *self._spelled, *(each for g in self._groups.values() for each in g))
        owners = (owner.id,) if owner else tuple(each.id for each in everyone if each)
        if all(map(self._players.know_numbers_of, owners)):
            return template, owners
        return _PRIVATE.sub("", template), ()

    def _named_in_text(self) -> list[Combatant]:
        """Return the combatants whose names occur in the facts' text, such as a spell's effect that the GM wrote."""
        text = "\n".join(fact for fact in self._event.facts.values() if isinstance(fact, str))
        everyone = (*self._fight.combatants.values(), *self._fight.reserves) if text else ()
        return [each for each in everyone if each.name in text and mentions(text, each.name)]

    def _fill(self, template: str, groups: dict[str, list[Combatant]], **stand_ins: str) -> str:
        words = self._event.facts | {key: join_names([each.name for each in group]) for key, group in groups.items()}
        words |= {key: each.name if each else "" for key, each in self._actors.items()} | stand_ins
        whole = _PRIVATE.sub(r"\1", template)
        return whole.format(*(plain(each.total) for each in self._event.sums), **words).strip()


def _combatants_in(fact: Any) -> list[Combatant]:
    return [each for each in (fact if isinstance(fact, list | tuple) else [fact]) if isinstance(each, Combatant)]


def narrate(combat: AnyCombat, fight: AnyFight, event: Event) -> LogLine:
    """Put an event into words."""
    phrase = combat.phrases[event.kind]
    words = EventText(fight, phrase, event)
    sums = tuple(calculation(combat, fight, each) for each in event.sums)
    return LogLine(event.kind, words.text, phrase.tone, phrase.halts, words.about, sums, words.aloud())


def calculation(combat: AnyCombat, fight: AnyFight, total: Roll | Sum) -> Calculation:
    """Return a roll or a sum as the log keeps it."""
    terms = {str(label): amount for label, amount in total.terms.items()}
    if isinstance(total, Sum):
        return Calculation(total.label, terms)
    label = ", ".join(filter(None, (fight.name_of(total.who), combat.asks[total.ask])))
    worth, face = total.die.worth(total.dice), total.die.show(total.dice)
    return Calculation(label, terms, worth, str(total.die), total.key, "" if face == str(worth) else face)
