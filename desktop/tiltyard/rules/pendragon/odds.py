"""The exact odds of a declared action's opposed roll, if the foe does what is on the sheet or what tactics suggest."""

from collections import Counter
from collections.abc import Mapping

from tiltyard.rules.core.engine.odds import contest, percent
from tiltyard.rules.pendragon.play.actions import ACTIONS, STYLES, Action, as_armed
from tiltyard.rules.pendragon.play.deeds import DEEDS, is_deed
from tiltyard.rules.pendragon.play.opposed_result import LOSS, NOTHING, TIE, WIN, opposed_result
from tiltyard.rules.pendragon.play.pairing import combat_roll, shot_roll
from tiltyard.rules.pendragon.play.state import Battle, Knight
from tiltyard.rules.pendragon.tactics import advise
from tiltyard.rules.pendragon.weighing import opponents_of, results_of


def forecast(battle: Battle, knight: Knight, action: Action, written: Mapping[str, Action]) -> str:
    if is_deed(action):
        return DEEDS.forecast(battle, knight, action)
    foe = battle.combatants.get(action.target or knight.target)
    if foe is None or action.do not in ACTIONS or action.do == "yield":
        return ""
    if action.do == "shoot":
        shot = shot_roll(battle, knight, foe)
        results = results_of(shot.value.total)
        return f"Hits {percent(sum(each.succeeded for each in results) / len(results))}, at {shot.value.total}"
    reply = written.get(foe.id) or advise(battle, foe, battle.foes_of(foe) or [knight]).answer
    if reply.do == "yield":
        return f"{foe.name} yields"
    theirs = reply.do if reply.do in (*STYLES, "dodge", "evade") or reply.target == knight.id else "attack"
    theirs = theirs if theirs in ACTIONS else "wait"
    knight, foe = as_armed(battle, knight, action.do), as_armed(battle, foe, theirs)
    own = combat_roll(battle, knight, foe, action.do, 1 if action.ignore else opponents_of(battle, knight, foe))
    other = combat_roll(battle, foe, knight, theirs, opponents_of(battle, foe, knight))
    mine, replies = (results_of(each.value.total, each.spread) for each in (own, other))
    rules = (battle.rules.lead, battle.rules.reckless_critical)
    ways = Counter(opposed_result(action.do, a, theirs, b, *rules) for a in mine for b in replies)
    return f"{contest(ways[WIN], ways[TIE], ways[LOSS], ways[NOTHING])}, at {own.value.total} v {other.value.total}"
