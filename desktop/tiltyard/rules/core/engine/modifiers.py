"""Applying traits and modifiers to a sum, and using them up."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tiltyard.rules.core.display.cards import Badge
from tiltyard.rules.core.display.condition_icons import icon_for
from tiltyard.rules.core.display.log import EDIT, HIT
from tiltyard.rules.core.engine.fight import Combatant
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.engine.terms import Term, Terms, add_term, sources_of
from tiltyard.rules.core.schema.fields import signed
from tiltyard.rules.core.schema.items import CarriedItem, item_counts
from tiltyard.rules.core.schema.results import rounds_in_words
from tiltyard.rules.core.schema.traits import ANY_ROLL, Modifier, Trait


def equip(owner: Combatant, *sources: Any, items: Sequence[CarriedItem] = ()) -> None:
    """Give the owner the traits of their stat block and gear. An item or limited trait keeps the uses it had."""
    owner.traits = tuple(dict.fromkeys(trait for source in sources if source for trait in source.traits))
    full = item_counts(items) | {each.name: each.uses for each in owner.traits if each.uses is not None}
    owner.uses = {name: owner.uses.get(name, count) for name, count in full.items()}


def add(
    owner: Combatant, on: str, is_roll: bool, foe: Combatant | None, terms: Terms,
    holds: Callable[[str], bool], idle: Container[str] = (),
) -> Terms:  # fmt: skip
    """Add to `terms` each of the owner's traits and modifiers that applies to the sum `on`, and return them.

    `holds` says whether one of the game's circumstances applies. `idle` names traits that do not count just now.
    """
    sums = (on, ANY_ROLL) if is_roll else (on,)
    for trait in owner.traits:
        for effect in trait.effects if trait.name not in idle else ():
            if effect.on in sums and owner.has_use_of(trait) and (not effect.when or holds(effect.when)):
                add_term(terms, trait.name, effect.amount, trait)
    for modifier in owner.modifiers:
        if modifier.on in sums and modifier.vs in ("", foe and foe.id):
            add_term(terms, modifier.name, modifier.amount, modifier)
    return terms


def spend(owner: Combatant, terms: Terms) -> None:
    """Use up what went into a sum that has been made: its one-off modifiers, and a use of each limited trait."""
    for source in sources_of(terms) if owner.traits or owner.modifiers else ():
        if isinstance(source, Trait) and source.uses is not None and source.name not in owner.in_use:
            use(owner, source.name)
        elif isinstance(source, Modifier) and source.is_one_off:
            owner.modifiers = tuple(each for each in owner.modifiers if each is not source)


def withhold(terms: Terms) -> None:
    """Take the one-off modifiers out of a roll, because another that is made along with it has them."""
    for term in [each for each in terms if isinstance(each, Term)]:
        for source, amount in term.parts:
            if isinstance(source, Modifier) and source.is_one_off and not source.vs:
                term.parts = tuple(part for part in term.parts if part[0] is not source)
                terms[term] -= amount
        if not (term.parts or terms[term]):
            del terms[term]


def use(owner: Combatant, trait: str) -> None:
    """Spend one use of a limited trait, which then counts for the rest of the round."""
    owner.in_use += (trait,)
    owner.uses[trait] = max(0, owner.uses.get(trait, 0) - 1)


def expire(owner: Combatant, table: Table) -> None:
    """Count the owner's modifiers down as a round ends, and drop those that have run out."""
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
    """Yield a badge for each lingering result and each modifier."""
    for each in owner.ongoing:
        if each.result.lingers and each.rounds != 0:
            text = with_rounds(each.name, each.rounds)
            yield Badge(text, "It happens again as each round ends.", HIT, icon=icon_for(each.name))
    for modifier in owner.modifiers:
        text = with_rounds(f"{modifier.name} {signed(modifier.amount)}", modifier.rounds)
        icon = "hindered" if modifier.amount < 0 else "helped"
        yield Badge(text, f"{sums[modifier.on]}, {duration(modifier)}.", EDIT, private=True, icon=icon)


def with_rounds(text: str, rounds: int | None) -> str:
    """Add the rounds that are left, if there is a set time: "Venom, 2 rounds"."""
    return f"{text}, {rounds_in_words(rounds)}" if rounds else text


def duration(modifier: Modifier) -> str:
    """Say how long a modifier lasts."""
    if modifier.rounds is None:
        return "once" if modifier.once else "until it is ended"
    return "this round" if modifier.rounds == 1 else f"for {modifier.rounds} rounds"
