"""An event in words: whole for the GM, and for the players with whatever is not theirs to know left out."""

import re
from functools import cache
from string import Formatter
from typing import Any

from tiltyard.rules.core.display.log import EDIT, HIT, Calculation, LogLine, Phrase, PublicLine, join_names
from tiltyard.rules.core.display.secrecy import PlayerKnowledge, names
from tiltyard.rules.core.engine.fight import AnyFight, Combatant
from tiltyard.rules.core.engine.questions import Roll, Sum
from tiltyard.rules.core.engine.table import Event
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import plain

UNSEEN = "Someone unseen"


class Wording:
    """A fact that is a combatant, or a list of them, reads as their names, so the players' copy can leave some out."""

    def __init__(self, fight: AnyFight, phrase: Phrase, event: Event) -> None:
        self._fight, self._phrase, self._event = fight, phrase, event
        self._onlookers = PlayerKnowledge(fight)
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
        """None if the players are not to hear of it."""
        phrase, see = self._phrase, self._onlookers.see
        if phrase.secret or phrase.tone == EDIT:
            return None
        groups = {key: [each for each in group if see(each.id)] for key, group in self._groups.items()}
        stand_in = {"who": UNSEEN} if self._is_struck_from_hiding() else {}
        actors = [each for key, each in self._actors.items() if each and key not in stand_in]
        named = (*actors, *self._spelled, *(each for group in groups.values() for each in group))
        about = tuple(dict.fromkeys(each.id for each in named))
        if not (all(groups.values()) and all(map(see, about))):
            return None
        template, counted = self._without_secret_numbers()
        return PublicLine(self._fill(template, groups, **stand_in), about, counted) if template else None

    def _is_struck_from_hiding(self) -> bool:
        """The players feel the blow, though they cannot say whose it was."""
        who, vs = self._event.who, self._event.vs
        if not (who and vs and self._phrase.tone == HIT and self._phrase.text.startswith("{who}")):
            return False
        return self._onlookers.count_for(vs.id) and not self._onlookers.see(who.id)

    def _without_secret_numbers(self) -> tuple[str, tuple[str, ...]]:
        """The phrase, and whose numbers it still gives."""
        template = self._phrase.text
        first = next((key for key in _blanks(template) if self._is_a_number(key)), None)
        if first is None:
            return template, ()
        owner = self._actors.get(self._phrase.numbers_of)
        everyone = (*self._actors.values(), *self._spelled, *(each for g in self._groups.values() for each in g))
        owners = (owner.id,) if owner else tuple(each.id for each in everyone if each)
        if all(map(self._onlookers.count_for, owners)):
            return template, owners
        return _clauses_before(template, first), ()

    def _is_a_number(self, key: str) -> bool:
        """Other than a roll's total, which is called out at any table."""
        if key.isdecimal():
            return not isinstance(self._event.sums[int(key)], Roll)
        if key in self._actors or key in self._groups:
            return False
        fact = str(self._event.facts[key])
        for each in self._spelled:
            fact = fact.replace(each.name, "")
        return any(map(str.isdecimal, fact))

    def _named_in_text(self) -> list[Combatant]:
        """Those whose names come already spelled out, as in a spell's effect."""
        text = "\n".join(fact for fact in self._event.facts.values() if isinstance(fact, str))
        everyone = (*self._fight.combatants.values(), *self._fight.reserves) if text else ()
        return [each for each in everyone if each.name in text and names(text, each.name)]

    def _fill(self, template: str, groups: dict[str, list[Combatant]], **stand_ins: str) -> str:
        words = self._event.facts | {key: join_names([each.name for each in group]) for key, group in groups.items()}
        words |= {key: each.name if each else "" for key, each in self._actors.items()} | stand_ins
        return template.format(*(plain(each.total) for each in self._event.sums), **words).strip()


def _combatants_in(fact: Any) -> list[Combatant]:
    return [each for each in (fact if isinstance(fact, list | tuple) else [fact]) if isinstance(each, Combatant)]


@cache
def _blanks(template: str) -> tuple[str, ...]:
    return tuple(re.split(r"[.\[]", key)[0] for _, key, _, _ in Formatter().parse(template) if key)


@cache
def _clauses_before(template: str, key: str) -> str:
    """“{who} wounds {vs}: {loss} Health.” becomes “{who} wounds {vs}.” Nothing, if only names would be left."""
    before = re.split(rf"{{{key}\b", template)[0]
    kept = re.match(r"(.*)(?:[,:;.!] | \()", before)
    return f"{kept[1]}." if kept and re.search(r"\w", re.sub(r"{.*?}", "", kept[1])) else ""


def narrate(combat: AnyCombat, fight: AnyFight, event: Event) -> LogLine:
    """Put an event into words."""
    phrase = combat.phrases[event.kind]
    words = Wording(fight, phrase, event)
    sums = tuple(calculation(combat, fight, each) for each in event.sums)
    return LogLine(event.kind, words.text, phrase.tone, phrase.halts, words.about, sums, words.aloud())


def calculation(combat: AnyCombat, fight: AnyFight, total: Roll | Sum) -> Calculation:
    """Return a roll or a sum as the log keeps it."""
    if isinstance(total, Sum):
        return Calculation(total.label, dict(total.terms))
    label = f"{fight.name_of(total.who)}, {combat.asks[total.ask]}"
    worth, face = total.die.worth(total.dice), total.die.show(total.dice)
    return Calculation(label, dict(total.terms), worth, str(total.die), total.key, "" if face == str(worth) else face)
