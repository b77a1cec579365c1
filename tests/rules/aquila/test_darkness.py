"""Darkness and light on hexes."""

import pytest

from tests.support.aquila import fought, pair, roll, terms, turn

DARK = {"scene": {"dark": True}}


def torch(meters):
    return {"items": [{"name": "Torch", "light": meters}]}


@pytest.mark.parametrize(
    ("striker", "top", "penalty"),
    [
        ({}, {}, None),
        ({}, DARK, -30),
        ({"sees_in_dark": True}, DARK, None),
        (torch(2), DARK, None),
        (torch(1), DARK, -30),
        ({"now": {"light_radius": 2}}, DARK, None),
        ({}, DARK | {"lights": [{"at": [12, 4], "radius": 20}]}, None),
        ({}, DARK | {"lights": [{"at": [13, 4], "radius": 20}]}, -30),
        ({}, DARK | {"zones": [{"name": "Fire", "squares": [[9, 4]], "lit": True, "glow": 3}]}, None),
    ],
)
def test_in_the_dark_an_unlit_foe_is_an_unseen_one(striker, top, penalty):
    played = fought(pair("Spear", apart=2, a=striker), [turn("A", "thrust", "B"), roll("A", "hit", 100)], **top)
    assert terms(played, "Chance to hit").get("Unseen foe") == penalty
