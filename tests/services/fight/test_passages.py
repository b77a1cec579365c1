from dataclasses import replace

from tests.support.sessions import start
from tests.support.skirmish import ann, bo, di, fighter
from tiltyard.rules.core.display.log import GRAVE, UnnamedSpell
from tiltyard.rules.core.display.narration import narrate
from tiltyard.rules.core.display.passages import passages
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.core.engine.questions import Sum
from tiltyard.rules.core.engine.table import Event
from tiltyard.services.fight.players_view import PlayersViewBuilder

TOTALS = (Sum("Attack", {"dice": 12}), Sum("Defense", {"dice": 9}))


def duel(library):
    return start(library, [ann(now={"player": True}), bo()])


def told(session, kind, who, vs="", **facts):
    everyone = session.fight.combatants
    return narrate(session.combat, session.fight, Event(kind, everyone[who], everyone.get(vs), TOTALS, facts))


def a_shot(session):
    return [
        told(session, "shot-hit", "Ann", "Bo", missile="Bow"),
        told(session, "wound", "Ann", "Bo", loss=3, left=0),
        told(session, "killed-outright", "Bo"),
    ]


def test_an_exchange_is_one_sentence_in_its_gravest_tone(empty_library):
    session = duel(empty_library)
    first, second = passages(a_shot(session) * 2, session.combat.phrases)
    assert first.text == "Ann's Bow hits Bo, 12 v 9, and wounds them: 3 Health, 0 left; Bo is killed outright."
    assert (first.tone, second.text) == (GRAVE, first.text)


def test_lines_stored_without_clauses_are_joined_whole(empty_library):
    session = duel(empty_library)
    (old,) = passages([replace(line, clause="") for line in a_shot(session)], session.combat.phrases)
    assert old.text == "Ann's Bow hits Bo, 12 v 9; Ann wounds Bo: 3 Health, 0 left; Bo is killed outright."


def test_an_exchange_gives_its_cause_once(empty_library):
    session = duel(empty_library)
    lines = [
        told(session, "result-condition", "Bo", cause=cause, condition=condition, lasts="")
        for cause, condition in (("The fall", "Prone"), ("The fall", "Dazed"), ("Oil", "Burning"))
    ]
    (passage,) = passages(lines, session.combat.phrases)
    assert passage.text == "The fall: Bo is Prone; Bo is Dazed; Oil: Bo is Burning."


def test_plain_moves_fold_into_one_line(empty_library):
    session = duel(empty_library)
    moves = [told(session, "moves", who, verb="moves") for who in ("Ann", "Bo")]
    run, shot = passages(moves + a_shot(session), session.combat.phrases)
    assert (run.movers(str), run.text, shot.is_moves) == ("Ann and Bo move.", "Ann moves. Bo moves.", False)


def test_the_cost_of_a_blow_to_an_enemy_is_kept_from_the_players(empty_library):
    session = duel(empty_library)
    theirs, ours = (told(session, "wound", *pair, loss=3, left=1) for pair in (("Ann", "Bo"), ("Bo", "Ann")))
    assert (theirs.caption, theirs.aloud.caption, theirs.aloud.clause) == ("−3", "", ", and wounds them")
    assert ours.aloud.caption == "−3"


def test_only_a_friends_spell_is_named_before_it_lands(empty_library):
    session = duel(empty_library)
    ours, theirs = (told(session, "begins-casting", who, spell="Wither") for who in ("Ann", "Bo"))
    assert (ours.aloud.text, theirs.text) == ("Ann begins casting: Wither.", "Bo begins casting: Wither.")
    assert theirs.aloud.text == "Bo begins casting."
    misses = [
        told(session, "shot-missed", *pair, missile=UnnamedSpell("Wither")) for pair in (("Ann", "Bo"), ("Bo", "Ann"))
    ]
    assert [line.aloud.text for line in misses] == ["Ann's Wither misses Bo, 12 v 9.", "Bo's spell misses Ann, 12 v 9."]


def test_a_public_name_stands_in_everywhere_until_it_is_cleared(empty_library):
    session = duel(empty_library)
    session.edit(Change(who="Bo", values={"name": "Wolf 2", "public_name": "Grey Wolf"}))
    line = told(session, "result-graze", "Bo", cause="Wolf 2's own trap")
    assert line.aloud.text == "Grey Wolf 2's own trap: Grey Wolf 2 is hit, and loses no Health."
    assert [each.name for each in PlayersViewBuilder(session).view().order] == ["Ann", "Grey Wolf 2"]
    session.edit(Change(who="Bo", values={"public_name": ""}))
    assert [each.name for each in PlayersViewBuilder(session).view().order] == ["Ann", "Wolf 2"]


def test_a_figure_does_not_give_a_true_name_away(empty_library):
    session = start(empty_library, [ann(now={"player": True}), fighter("Skeleton", "b", (1, 0)), di((5, 0))])
    session.edit(Change(who="Skeleton", values={"public_name": "Stranger"}))
    true = session.combat.card(session.fight, session.fight.combatants["Skeleton"]).silhouette
    _, stranger, plain = (each.card.silhouette for each in PlayersViewBuilder(session).view().order)
    assert true != stranger == plain
