from threading import Event

import pytest

from tests.support.tables import GAME, SAMPLES, bring, counts, listed, weapons
from tiltyard.services.library.backups import backups_in
from tiltyard.services.spreadsheets import EntryIndex, apply_plan, importing, make_plan, read_file, read_pasted, sources


@pytest.fixture
def armed(empty_library):
    bring(empty_library, 'Name,Reach\nBow,0\nSword,1\n"Knife, Skinning",0\nAxe (old),1\nÉpée,1\n')
    bring(empty_library, "Name,Bonus\nTarge,1\n")
    return empty_library


def creature(library, name="Kest"):
    return listed(library, "creatures")[name]


def carried(library):
    return [(each["weapon"], each["ammo"]) for each in creature(library)["loadout"]["weapons"]]


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("Mind", "−2", "mind", -2), ("Mind", "– 2", "mind", -2), ("Mind", "—", "mind", 0),
        ("Melee", "EXPERT", "melee", 2), ("Melee skill", "Skilled (+1)", "melee", 1), ("Speed", "30 ft", "pace", 30),
        ("Pace", "standard", "pace", None), ("Hit Points (max)", "12 hp", "health", 12),
        ("Committed", "x", "committed", True), ("Committed", "No", "committed", False), ("PC", "yes", "party", True),
        ("Tactics", "flank", "tactic", "flank"), ("Tags", "a; b", "tags", ["a", "b"]),
    ],
)  # fmt: skip
def test_cells_are_read_as_people_type_them(empty_library, heading, cell, key, value):
    bring(empty_library, f"NPC\t{heading}\nKest\t{cell}\n")
    assert creature(empty_library)[key] == value


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("HP", "1,000"), ("HP", "0"), ("HP", "2d6"), ("HP", "8/10"), ("HP", "=4+4"), ("Melee", "Skilled (+3)"),
     ("Committed", "maybe"), ("Tactics", "run"), ("Based on", "Nobody"), ("Tiltyard ID", "7")],
)  # fmt: skip
def test_a_doubtful_cell_is_never_guessed_at(empty_library, heading, cell):
    done = bring(empty_library, f"NPC\t{heading}\nKest\t{cell}\n")
    assert counts(done) == (0, 0, 0, [2])
    assert done.rejected[0].reason.startswith(f"column {heading}:")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Weapons", "Sword; Bow (Ammunition: 12)"), ("Weapons", "sword, bow (12 arrows)"),
        ("Weapons", "Sword and Bow ×12"), ("Weapon 1\tWeapon 2\tAmmo", "Sword\tBow\t12"),
        ("Melee weapon\tRanged weapon\tAmmunition", "Sword\tBow\t12"),
    ],
)  # fmt: skip
def test_several_weapons_and_their_ammunition(armed, headings, cells):
    bring(armed, f"Name\t{headings}\nKest\t{cells}\n")
    assert carried(armed) == [("Sword", None), ("Bow", 12)]


def test_ammunition_does_not_go_to_the_weapon_before_an_empty_column(armed):
    assert counts(bring(armed, "Name,Weapon 1,Weapon 2,Ammo\nKest,Sword,,12\n"))[3] == [2]
    assert counts(bring(armed, "Name,Weapons,Ammo\nKest,Bow; Sword,12\n"))[3] == [2]


def test_a_name_may_have_commas_or_brackets_or_lack_its_accents(armed):
    bring(armed, "Name\tWeapons\nKest\tKnife, Skinning, Axe (old), epee\n")
    assert [name for name, _ in carried(armed)] == ["Knife, Skinning", "Axe (old)", "Épée"]


def test_records_within_a_cell(empty_library):
    bring(empty_library, "Name\tModifiers\tImmune to\nRage\t+2 to Damage while Wounded; -1 Clash\tfatigue, Blind\n")
    rage = listed(empty_library, "traits")["Rage"]
    assert [tuple(each.values()) for each in rage["effects"]] == [(2, "damage", "wounded"), (-1, "clash", "")]
    assert rage["immune"] == ["fatigue", "blind"]
    bring(empty_library, "Name\tItems\nKest\tRope (hemp), Torch x3\n")
    items = creature(empty_library)["loadout"]["items"]
    assert [(each["name"], each["count"]) for each in items] == [("Rope (hemp)", 1), ("Torch", 3)]


def test_a_new_creature_takes_the_offered_defaults(empty_library):
    bring(empty_library, "Name,Toughness,HP\nKest,12,\nRodek,12,8\n")
    assert [(each["health"], each["toughness_mod"]) for each in listed(empty_library, "creatures").values()] == [
        (12, 3), (8, 3)
    ]  # fmt: skip


def test_an_absent_column_leaves_a_value_alone_and_an_empty_cell_resets_it(empty_library):
    bring(empty_library, "Name,Reach,Lethality,Notes,Cost\nPike,3,2,Long,4 sp\nMaul,1,4,,\n")
    assert counts(bring(empty_library, "Name,Reach,Cost\n PIKE ,2,5 sp\nmaul,,1 sp\n")) == (0, 2, 0, [])
    assert weapons(empty_library) == {"Pike": (2, 2), "Maul": (0, 4)}
    assert listed(empty_library, "weapons")["Pike"]["notes"] == "Long\nCost: 5 sp"


def test_a_name_repeated_with_other_values_is_rejected(empty_library):
    text = "Name,Reach\nPike,3\npike,3\nPike,2\n"
    done = bring(empty_library, text)
    assert counts(done) == (1, 0, 1, [4])
    assert "row 2" in done.rejected[0].reason
    assert counts(bring(empty_library, text)) == (0, 0, 2, [4])


def test_a_variant_inherits_its_empty_cells_even_from_a_base_listed_after_it(armed):
    text = "Name,Based on,HP,Mind,Weapon,Shield\nKest,bandit,,2,,—\nBandit,,9,1,Sword,Targe\n"
    assert counts(bring(armed, text)) == (2, 0, 0, [])
    assert counts(bring(armed, text)) == (0, 0, 2, [])
    bring(armed, "Name,HP\nBandit,11\n")
    kest = creature(armed)
    assert (kest["base"], kest["health"], kest["mind"], kest["loadout"]["shield"]) == ("Bandit", 11, 2, None)
    assert carried(armed) == [("Sword", None)]
    armed.undo()
    armed.undo()
    assert listed(armed, "creatures") == {}


def test_a_cycle_of_bases_and_the_variants_of_a_bad_row_are_rejected(empty_library):
    done = bring(empty_library, "Name,Based on,HP\nA,B,\nB,A,\nC,D,\nD,,many\nE,,5\nF,E,\n")
    assert counts(done) == (2, 0, 0, [2, 3, 4, 5])
    assert "row 5" in done.rejected[2].reason
    assert counts(bring(empty_library, "Name,Based on\nE,F\n")) == (0, 0, 0, [2])


def test_a_loadout_column_adds_a_loadout_beside_the_others(armed):
    bring(armed, "Name,Weapon,HP\nKest,Sword,9\n")
    bring(armed, "Name,Loadout,Weapon\nKest,Hunting,Bow\n")
    assert list(creature(armed)["loadouts"]) == ["Standard", "Hunting"]
    assert carried(armed) == [("Sword", None)]


def test_a_backup_comes_before_an_import(empty_library):
    bring(empty_library, "Name,Reach\nPike,3\n")
    assert any("before-import" in each.path.name for each in backups_in(empty_library.folder))


@pytest.mark.parametrize("written", [1, 2])
def test_an_import_that_is_stopped_halfway_or_after_its_last_row_changes_nothing(empty_library, monkeypatch, written):
    def stop(doing, done, total):
        if done == written:
            raise InterruptedError

    monkeypatch.setattr(importing, "ROWS_PER_WRITE", 1)
    plan = make_plan(EntryIndex(empty_library, GAME), read_pasted("Name\tReach\nPike\t3\nMaul\t1", GAME))
    with pytest.raises(InterruptedError):
        apply_plan(empty_library, plan, stop)
    assert (weapons(empty_library), empty_library.undo_label) == ({}, None)


def test_a_file_that_is_slow_to_read_can_be_given_up(monkeypatch):
    def stop(doing, done, total):
        raise InterruptedError

    slow = Event()
    monkeypatch.setattr(sources, "read_sheets", lambda *arguments: slow.wait(30))
    with pytest.raises(InterruptedError):
        read_file(SAMPLES / "weapons.csv", GAME, None, stop)
    slow.set()
