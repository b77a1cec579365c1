"""No word of a game is shown without an explanation."""

from dataclasses import replace
from random import Random

from tests.support.random_fights import WORDS, RandomTable, random_lineup
from tiltyard.rules.core.display import common_terms
from tiltyard.rules.core.display.glossary import Glossary
from tiltyard.rules.core.display.narration import calculation
from tiltyard.rules.core.engine.combatants import creature_figures
from tiltyard.rules.core.engine.running import run_step
from tiltyard.rules.core.engine.setup import start_fight
from tiltyard.rules.core.schema.fields import Many, Place, Record, field_of, fields_of
from tiltyard.rules.registry import explain_field
from tiltyard.services.encounter import Lineups


class Witness(RandomTable):
    """Notes every word that a sheet would show."""

    def __init__(self, rng, words, fields):
        super().__init__(rng)
        self.words, self.fields = words, fields

    def roll(self, title, rolls, ahead=None):
        self.words.update([title], *(roll.terms for roll in rolls))
        super().roll(title, rolls, ahead)

    def choose_all(self, title, choices):
        self.words.add(title)
        for choice in choices:
            for option in choice.options():
                self.words.update(() if option.hint or option.problem else [option.group])
                self.fields.update(field_of(choice.answers, name) for name in option.form)
        return super().choose_all(title, choices)


def records_of(system):
    found = [
        *(kind.record for kind in system.catalog.kinds),
        system.catalog.loadout,
        system.catalog.scene,
        system.combat.combatant,
        system.combat.side,
    ]
    found += filter(None, [getattr(system.combat, "blow_setup", None)])
    for record in found:
        for field in fields_of(record):
            inner = field.item if isinstance(field, Many) else field
            if isinstance(inner, Record) and inner.record not in found:
                found.append(inner.record)
    return found


def names_given(data):
    """Whatever the GM, or the starter content, has named."""
    if isinstance(data, dict):
        return {data.get("name")}.union(*map(names_given, data.values()))
    return set().union(*map(names_given, data)) if isinstance(data, list | tuple) else set()


def unexplained(fields):
    return sorted({f"{field.owner.__name__}.{field.name}" for field in fields if not explain_field(field)})


def test_every_field_of_every_form_is_explained(system):
    fields = [field for record in records_of(system) for field in fields_of(record)]
    for edit in (edit for edit in system.combat.edits if edit.offered):
        fields += [each for each in fields_of(edit) if each.name not in ("who", "side") and not isinstance(each, Place)]
    assert unexplained(fields) == []


def test_every_phase_and_ask_is_explained(system):
    assert [word for word in system.combat.asks.values() if not system.combat.glossary.explain(word)] == []
    assert [name for name in system.combat.phases.values() if not system.combat.glossary.explain_phase(name)] == []


def test_every_word_met_in_random_fights_is_explained(library, system, encounters):
    lineups = [random_lineup(Random(seed), system=system) for seed in range(25)]
    lineups += [Lineups(library).lineup(encounter) for encounter in encounters[:2]]
    words, fields, badges, given = set(), set(), set(), set(WORDS)
    for seed, lineup in enumerate(lineups):
        rng, fight = Random(seed), start_fight(system.combat, lineup)
        for entrant in lineup.entrants:
            words.update(figure.label for figure in creature_figures(system.combat, {}, entrant.stats, entrant.loadout))
            given |= names_given([entrant.stats, entrant.loadout])
        while fight.round <= 3 and not system.combat.ending(fight):
            run_step(system.combat, fight, table := Witness(rng, words, fields))
            for working in (calculation(system.combat, fight, each) for event in table.events for each in event.sums):
                words.update([working.label], working.terms)
            if table.events:
                badges.update(badge for each in fight.in_order() for badge in system.combat.card(fight, each).badges)
    assert len(words) > 20
    assert sorted(word for word in words - given if not system.combat.glossary.explain(word)) == []
    assert sorted({badge.text for badge in badges if not badge.help}) == []
    assert unexplained(fields) == []


def test_no_note_is_for_a_field_that_has_gone(system):
    records = (*records_of(system), *system.combat.edits, *system.combat.choices.values())
    known = {(base.__name__, field.name) for each in records for base in each.__mro__ for field in fields_of(each)}
    notes = system.combat.field_notes
    noted = {(record, name) for record in notes for names in notes[record] for name in names.split()}
    assert noted - known == set()


def test_the_list_of_terms_has_a_short_meaning_for_each(system):
    terms = [term for section in system.combat.glossary.sections().values() for term in section]
    assert len(terms) == len(set(terms)) > 40
    assert [term.name for term in terms if not 10 < len(term.meaning) < 260] == []


def test_a_trait_is_known_for_one_whatever_it_is_called(system):
    fight = start_fight(system.combat, random_lineup(Random(1), system=system))
    fight.in_order()[0].traits = (system.catalog.kind("traits").record(name="Deep cut"),)
    assert system.combat.glossary.explain("Deep cut", fight) == common_terms.OWN_TRAIT


def test_a_field_says_what_its_label_means_and_then_its_own_help(system):
    field = next(field for field in fields_of(system.catalog.creature) if field.help)
    glossary = Glossary({"Words": {"Grit | * grit": "Staying power."}}, {}, {})
    assert glossary.explain_field(replace(field, label="Grit")) == f"Staying power. {field.help}"
    assert {glossary.explain(words) for words in ("grit", "True grit", "Kest, the Bold, Grit")} == {"Staying power."}
    assert glossary.explain("Gritty") == ""
