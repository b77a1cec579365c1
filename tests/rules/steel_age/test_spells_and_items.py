"""Casting, sustaining, and Use Item."""

import pytest

from tests.support.skirmish import ann, answer, being, bo, closing, cy, edit, opening, play, refusal, tie

WARD = {"name": "Ward", "cm": 9, "sustained": True, "attribute": "charm"}
BOLT = {"name": "Bolt", "range": "short", "lethality": 3}
CAST = [opening("Ann", "cast-begin", spell="Ward"), closing("Ann", "cast-complete")]
WARDED = [CAST, "Ann casting 12"]
MAGE = ann(spells=[WARD, BOLT], casting=1, charm=2, mind=1)
SALVE = {"name": "salve", "count": 1}


def use(phase, item="salve"):
    return answer("Ann", phase, do="use-item", item=item)


def test_the_casting_roll_must_exceed_the_spells_mark():
    out = play([MAGE], [CAST, "Ann casting 6"])
    assert (out.terms("Ann, Casting"), out.who("miscasts")) == ({"Casting": 1, "Charm": 2}, ["Ann"])


def test_a_spell_must_be_begun_before_it_is_completed():
    assert "has not begun a spell" in refusal([MAGE], [opening("Ann", "cast-complete")])


def test_a_sustained_spell_is_rolled_for_in_each_aftermath_until_it_fails():
    out = play([MAGE], [WARDED, "Ann sustain 7"], ["Ann sustain 6"], [])
    assert out.who("sustains") == out.who("spell-ends") == ["Ann"]


def test_the_caster_may_let_a_spell_end():
    assert play([MAGE], [WARDED, answer("Ann", "sustain", do="decline")]).ann.sustaining is None


def test_becoming_engaged_interrupts_casting_and_sustaining():
    line_up = [MAGE, bo((2, 0))]
    assert play(line_up, [CAST[0], opening("Bo", "move", path=[[1, 0]]), tie()]).who("interrupted") == ["Ann"]
    assert play(line_up, [WARDED, closing("Bo", "move", path=[[1, 0]])]).who("interrupted") == ["Ann"]


def test_an_attack_spell_is_resolved_as_a_shot():
    cast = [opening("Ann", "cast-begin", spell="Bolt"), closing("Ann", "cast-complete", target="Bo")]
    out = play([MAGE, bo((7, 0))], [cast, "Ann shot 7", "Bo shot-defense 7"])
    assert out.terms("Damage") == {"Mind": 1, "Lethality": 3}
    assert "reaches 60′" in refusal([MAGE, bo((13, 0))], cast)


def test_the_gm_may_describe_a_spell_on_the_spot():
    begin = opening("Ann", "cast-begin", lethality=4, attribute="charm", target="Bo")
    assert play([MAGE, bo((4, 0))], [begin, CAST[1], "Ann shot 7", "Bo shot-defense 7"]).bo.health == 4


def test_a_simple_item_takes_one_action_and_is_used_up():
    assert "no salve left" in refusal([ann(items=[SALVE])], [use("opening"), use("closing")])


def test_a_complex_item_takes_two_actions_in_a_row():
    line_up = [ann(items=[SALVE | {"complex": True}])]
    assert play(line_up, [use("opening"), use("closing")]).ann.uses == {"salve": 0}
    assert play(line_up, [use("opening")], [use("opening")]).ann.uses == {"salve": 1}


def test_using_an_item_abandons_a_spell():
    out = play([MAGE], [CAST[0], use("closing", "rope")])
    assert out.who("abandons") == out.who("uses-item") == ["Ann"]


def test_the_gm_may_call_any_item_complex_and_need_not_name_it():
    out = play([ann()], [opening("Ann", "use-item", complex=True), closing("Ann", "use-item")])
    assert [line.kind for line in out.log if "an item" in line.text] == ["begins-item", "uses-item"]


def test_beginning_something_else_is_not_beginning_a_spell():
    begun = [opening("Ann", "stabilize-begin", target="Cy"), CAST[1]]
    assert "has not begun a spell" in refusal([MAGE, cy(now=being("bleeding"))], begun)


def test_the_gm_may_set_the_mark_as_the_spell_is_completed():
    assert play([MAGE], [CAST[0], closing("Ann", "cast-complete", cm=12), "Ann casting 9"]).who("miscasts") == ["Ann"]


def test_waiting_twice_lets_a_spell_go():
    waits = [closing("Ann", "wait")] * 2
    assert "has not begun a spell" in refusal([MAGE], [CAST[0], waits], [opening("Ann", "cast-complete")])


@pytest.mark.parametrize("on", ["casting", "sustain"])
def test_a_one_off_modifier_is_spent_by_a_casting_or_a_sustain_roll(on):
    assert play([MAGE], [edit("modifier", who="Ann", on=on), WARDED, "Ann sustain 2"]).ann.modifiers == ()


def test_a_complex_item_is_not_finished_by_using_another():
    out = play([ann()], [opening("Ann", "use-item", item="rope", complex=True), use("closing")])
    assert (out.who("abandons"), "salve" in out.log[-1].text) == (["Ann"], True)


def test_a_spell_described_on_the_spot_keeps_its_name_and_mark_and_is_not_sustained_unless_said():
    begin = opening("Ann", "cast-begin", spell="Spark", cm=4)
    out = play([ann()], [begin, CAST[1], "Ann casting 5"])
    assert (out.who("casts"), "Spark" in out.log[-1].text, out.ann.sustaining) == (["Ann"], True, None)


def test_without_a_map_a_spells_band_is_the_gms_word():
    cast = [opening("Ann", "cast-begin", spell="Bolt"), closing("Ann", "cast-complete", target="Bo", band="short")]
    out = play([ann(None, spells=[BOLT]), bo(None)], [cast, "Ann shot 2", "Bo shot-defense 7"])
    assert out.fight.space.distance(out.ann, out.bo) == 60


def test_falling_ends_a_sustained_spell():
    out = play([MAGE], [WARDED, "Ann sustain 12"], [edit("harm", who="Ann", loss=10), "Ann trauma 2"])
    assert out.ann.sustaining is None
