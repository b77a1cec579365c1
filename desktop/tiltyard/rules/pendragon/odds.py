"""The exact odds of a declared action's opposed roll, if the foe does as tactics suggest."""

from collections import Counter

from tiltyard.rules.core.engine.odds import contest
from tiltyard.rules.pendragon.play.actions import ACTIONS, STYLES, Action
from tiltyard.rules.pendragon.play.d20 import D20, Attempt, Result, result_of
from tiltyard.rules.pendragon.play.deeds import DEEDS, is_deed
from tiltyard.rules.pendragon.play.opposed_result import LOSS, NOTHING, TIE, WIN, opposed_result
from tiltyard.rules.pendragon.play.pairing import combat_roll
from tiltyard.rules.pendragon.play.state import Battle, Knight
from tiltyard.rules.pendragon.tactics import advise


def forecast(battle: Battle, knight: Knight, action: Action) -> str:
    if is_deed(action):
        return DEEDS.forecast(battle, knight, action)
    foe = battle.combatants.get(action.target or knight.target)
    if foe is None or action.do not in ACTIONS:
        return ""
    reply = advise(battle, foe, battle.foes_of(foe) or [knight])
    theirs = reply.do if reply.do in STYLES or reply.target == knight.id else "attack"
    own = combat_roll(battle, knight, foe, action.do, 1 if action.ignore else _opponents(battle, knight, foe))
    other = combat_roll(battle, foe, knight, theirs, _opponents(battle, foe, knight))
    replies = _results(other)
    ways = Counter(opposed_result(action.do, a, theirs, b, battle.rules.lead) for a in _results(own) for b in replies)
    return f"{contest(ways[WIN], ways[TIE], ways[LOSS], ways[NOTHING])}, at {own.value.total} v {other.value.total}"


def _opponents(battle: Battle, knight: Knight, foe: Knight) -> int:
    return len({foe.id, *(each.id for each in battle.active() if each.target == knight.id)})


def _results(made: Attempt) -> list[Result]:
    return [result_of(die, made.value.total, made.spread) for die in D20.sums]
