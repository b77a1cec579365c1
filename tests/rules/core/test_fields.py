"""Declared fields and records."""

from dataclasses import dataclass
from random import Random

import pytest

from tests.support.random_fights import random_values
from tests.support.skirmish import SYSTEM
from tiltyard.rules.core.errors import FieldError
from tiltyard.rules.core.schema.fields import (
    Counts,
    Flag,
    Many,
    Named,
    Number,
    Pick,
    Place,
    Reference,
    build,
    declare,
    map_references,
    values_of,
)


@dataclass(frozen=True)
class Cart(Named):
    wheels: int = declare(Number("Wheels", 1, 4, default=2))
    load: int | None = declare(Number("Load", -2, 2, sign=True, default=None, blank="unknown"))
    covered: bool = declare(Flag("Covered"))
    wood: str = declare(Pick("Wood", {"oak": "Oak", "ash": "Ash"}, default="oak"))
    at: tuple | None = declare(Place("Square"))
    goods: dict = declare(Counts("Goods"))
    team: tuple = declare(Many("Team", Reference("Horse", Named, "horses"), most=2))


def test_missing_values_take_their_defaults_and_a_whole_float_is_a_number():
    assert build(Cart, {"wheels": 3.0, "load": None}) == Cart(wheels=3)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"wheels": 5}, "wheels: Wheels must be a whole number from 1 to 4, not 5"),
        ({"wheels": True}, "not True"),
        ({"wheels": float("nan")}, "not nan"),
        ({"wheels": None}, "not nothing"),
        ({"load": "1"}, "from −2 to +2, not “1”"),
        ({"covered": 1}, "Covered must be true or false"),
        ({"wood": "Oaks"}, "did you mean “oak”?"),
        ({"wood": "elm"}, "expected one of: oak, ash"),
        ({"at": [1]}, "a square is written [x, y]"),
        ({"goods": {"hay": -1}}, "hay must be a whole number"),
        ({"team": [{}, {}, {}]}, "may hold 2 at most"),
        ({"team": [{}, {"name": 3}]}, "team[2].name: Name must be text"),
        ({"name": "x" * 201}, "200 characters at most"),
        ({"weels": 2}, "unknown key “weels”; did you mean “wheels”?"),
    ],
)
def test_a_bad_value_is_refused_with_its_place_and_cause(values, message):
    with pytest.raises(FieldError) as refused:
        build(Cart, values)
    assert message in str(refused.value)


@pytest.mark.parametrize("record", [Cart, *(kind.record for kind in SYSTEM.catalog.kinds), SYSTEM.catalog.loadout])
def test_a_record_survives_being_turned_into_values_and_back(record):
    for seed in range(10):
        made = build(record, random_values(Random(seed), record))
        assert build(record, values_of(made)) == made


def test_references_can_be_swapped_and_a_list_drops_those_that_are_gone():
    stable = {"h1": {"name": "Dobbin"}}
    swapped = map_references(Cart, {"team": ["h1", "h2"], "wheels": 3}, lambda field, key: stable.get(key))
    assert swapped == {"team": [{"name": "Dobbin"}], "wheels": 3}
