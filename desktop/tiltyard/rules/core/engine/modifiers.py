"""Applying traits and the GM's modifiers to a sum, and using them up."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tiltyard.rules.core.display.cards import Badge
from tiltyard.rules.core.display.log import EDIT
from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.questions import Terms
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.schema.fields import signed
from tiltyard.rules.core.schema.traits import ANY_ROLL, Modifier


def equip(owner: Combatant, *sources: Any) -> None:
    """Give them the traits of their stat block and gear. A limited one that they had keeps its count of uses."""
    owner.traits = tuple(dict.fromkeys(trait for source in sources if source for trait in source.traits))
    owner.uses = {each.name: owner.uses.get(each.name, each.uses) for each in owner.traits if each.uses is not None}


def add(
    owner: Combatant, on: str, is_roll: bool, foe: Combatant | None, terms: Terms, holds: Callable[[str], bool]
) -> None:
    """`holds` says whether one of the game's circumstances applies."""
    sums = (on, ANY_ROLL) if is_roll else (on,)
    for trait in owner.traits:
        for effect in trait.effects:
            if effect.on in sums and owner.has_use_of(trait) and (not effect.when or holds(effect.when)):
                terms[trait.name] = terms.get(trait.name, 0) + effect.amount
    for modifier in owner.modifiers:
        if modifier.on in sums and _is_against(modifier, foe.id if foe else ""):
            terms[modifier.name] = terms.get(modifier.name, 0) + modifier.amount


def spend(owner: Combatant, on: str, vs: str, terms: Terms) -> None:
    """The sum has been made: drop its one-off modifiers, and take a use from each limited trait in it."""
    for each in owner.modifiers:
        if each.rounds is None and each.name in terms and each.on in (on, ANY_ROLL) and _is_against(each, vs):
            place = owner.modifiers.index(each)
            owner.modifiers = owner.modifiers[:place] + owner.modifiers[place + 1 :]
    for trait in owner.traits:
        if trait.uses is not None and trait.name in terms and trait.name not in owner.in_use:
            use(owner, trait.name)


def withhold(owner: Combatant, on: str, terms: Terms) -> None:
    """Take the one-off modifiers out of a roll, because another that is made along with it has them."""
    for each in owner.modifiers:
        is_one_off = each.rounds is None and not each.vs and each.on in (on, ANY_ROLL)
        if is_one_off and (rest := terms.pop(each.name, 0) - each.amount):
            terms[each.name] = rest


def use(owner: Combatant, trait: str) -> None:
    owner.in_use += (trait,)
    owner.uses[trait] = max(0, owner.uses.get(trait, 0) - 1)


def expire(owner: Combatant, table: Table) -> None:
    """A round has ended."""
    owner.in_use = ()
    for modifier in owner.modifiers:
        if modifier.rounds == 1:
            table.tell("modifier-ends", owner, name=modifier.name)
    owner.modifiers = tuple(
        each if each.rounds is None else replace(each, rounds=each.rounds - 1)
        for each in owner.modifiers
        if each.rounds != 1
    )


def remind(owner: Combatant, table: Table, round_: int, health: int, full_health: int) -> None:
    """Give each reminder whose round or Health threshold has come, once."""
    for trait in owner.traits:
        due = {
            f"round {trait.name}": trait.at_round is not None and trait.at_round <= round_,
            f"health {trait.name}": trait.at_health is not None and health * 100 <= trait.at_health * full_health,
        }
        for mark in due:
            if trait.reminder and due[mark] and mark not in owner.reminded:
                owner.reminded += (mark,)
                table.tell("reminder", owner, trait=trait.name, reminder=trait.reminder)


def badges(owner: Combatant, sums: Mapping[str, str]) -> Iterator[Badge]:
    """The GM's modifiers, for a card."""
    for each in owner.modifiers:
        lasts = "the next one only" if each.rounds is None else f"rounds left: {each.rounds}"
        yield Badge(f"{each.name} {signed(each.amount)}", f"{sums[each.on]}; {lasts}.", EDIT, private=True)


def _is_against(modifier: Modifier, foe: str) -> bool:
    return not modifier.vs or modifier.vs == foe
