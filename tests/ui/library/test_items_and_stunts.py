import pytest

from tests.support.library_window import go, names, new, open_window, pick
from tests.support.widgets import choose, click, named, retype
from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME


@pytest.fixture
def window(qtbot, library):
    return open_window(qtbot, library)


def last_cell(window, name):
    model = window.page.list.model
    return model.index(names(window).index(name), model.columnCount() - 1).data()


def test_a_new_item_gets_a_result_and_its_list_says_so(window):
    go(window, "Items")
    assert last_cell(window, "Flask of oil") == "Harm 1d3 · 5′ burst, gives light"
    new("Salve")
    choose(named(window, "Results: add a result"), "heal 2")
    assert last_cell(window, "Salve") == "Heal 2"


def test_a_plain_weapon_keeps_its_results_folded(window):
    go(window, "Weapons")
    for name, is_open in (("Arming Sword", False), ("Venomous Fangs", True), ("Dagger", False)):
        pick(window, name)
        assert bool(named(window, "On a wound: add a result")) == is_open


def test_a_loadout_takes_an_item_from_the_library_or_just_a_name(window, library):
    def carried():
        items = library.entries.named(GAME, "creatures", "Wolf").loadout().values["items"]
        return [(each["name"], each["item"] and library.entries.name_of(each["item"]), each["count"]) for each in items]

    pick(window, "Wolf")
    click(named(window, "Items"))
    choose(named(window, "Add item"), "heal")
    choose(named(window, "Add item"), "Bone")
    retype(named(window, "Uses", 1), "3")
    assert carried() == [("", "Healing draught", 1), ("Bone", None, 3)]
    assert [named(window, "Item", at).currentText() for at in (0, 1)] == ["Healing draught", "“Bone”"]
    choose(named(window, "Item", 0), "Collar")
    choose(named(window, "Item", 1), "anti")
    assert carried() == [("Collar", None, 1), ("", "Antidote", 3)]
