"""Tags, portraits, traits and spells, on one entry or many."""

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.services.library import settings


@pytest.fixture
def entries(empty_library):
    return empty_library.entries


@pytest.fixture
def pair(entries):
    return [entries.create(GAME, "creatures", name, tags=tags).id for name, tags in (("Ada", ["Élite"]), ("Bo", []))]


def test_tagging_a_selection_is_one_undo_and_doubles_no_tag(empty_library, entries, pair):
    entries.tag(pair, add=["elite", " night  watch "])
    assert [entries.get(id).tags for id in pair] == [("Élite", "night watch"), ("elite", "night watch")]
    entries.tag(pair, remove=["ELITE"])
    assert entries.tags(GAME) == ["night watch"]
    assert [empty_library.undo().label for _ in range(2)] == ["Change tags of 2 entries"] * 2
    assert [entries.get(id).tags for id in pair] == [("Élite",), ()]


def test_a_selection_is_changed_whole_or_not_at_all(empty_library, entries, pair):
    entries.update(pair, {"melee": 2})
    entries.set_tags(pair[1], map(str, range(100)))
    with pytest.raises(FieldError, match="100 tags at most"):
        entries.tag(pair, add=["one more"])
    assert [(entries.get(id).values["melee"], len(entries.get(id).tags)) for id in pair] == [(2, 1), (2, 100)]


def test_a_portrait_is_kept_once_and_a_variant_shows_its_bases_until_it_has_its_own(empty_library, entries, pair):
    images, variant = empty_library.images, empty_library.creatures.create_variant(pair[0]).id
    entries.set_portrait(pair, images.add(b"first"))
    assert entries.get(variant).portrait == entries.get(pair[1]).portrait == images.add(b"first")
    entries.set_portrait(variant, images.add(b"second"))
    assert [images.get(entries.get(id).portrait) for id in (pair[0], variant)] == [b"first", b"second"]
    entries.set_portrait(pair, None)
    assert entries.get(pair[0]).portrait is None
    empty_library.undo()
    assert images.get(entries.get(pair[0]).portrait) == b"first"


def test_an_empty_huge_or_unknown_picture_is_refused(empty_library, entries, pair, monkeypatch):
    monkeypatch.setattr(settings, "LARGEST_IMAGE_MB", 1)
    for data, reason in ((b"", "empty"), (bytes(2**20 + 1), "1 MB at most")):
        with pytest.raises(TiltyardError, match=reason):
            empty_library.images.add(data)
    with pytest.raises(FieldError, match="no such picture"):
        entries.set_portrait(pair, "0" * 64)


def test_a_trait_and_a_spell_are_changed_in_one_place_for_all_who_have_them(entries, pair):
    trait, spell = entries.create(GAME, "traits", "Wary").id, entries.create(GAME, "spells", "Spark").id
    entries.update(pair, {"traits": [trait], "spells": [spell]})
    entries.update(trait, {"effects": [{"amount": 2, "on": "defense"}]})
    entries.rename(spell, "Blaze")
    for id in pair:
        stats = entries.copies(GAME.catalog.creature, entries.get(id).values)
        assert (stats["traits"][0]["effects"][0]["amount"], stats["spells"][0]["name"]) == (2, "Blaze")
    assert [each.id for each in entries.used_by(trait)] == pair


def test_a_trait_is_refused_at_its_bad_field_and_a_spell_is_no_trait(entries, pair):
    with pytest.raises(FieldError, match=r"effects.*\bon\b"):
        entries.create(GAME, "traits", "Odd", {"effects": [{"amount": 1, "on": "luck"}]})
    with pytest.raises(FieldError, match="no such trait"):
        entries.update(pair, {"traits": [entries.create(GAME, "spells").id]})
