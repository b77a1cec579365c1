"""The exact odds of a declared action's opposed roll, if the foe does as tactics suggest."""

from collections import Counter

from tiltyard.rules.core.odds import contest
from tiltyard.rules.pendragon.actions import DEEDS, STYLES, Action
from tiltyard.rules.pendragon.d20 import D20, Attempt, Result, judge
from tiltyard.rules.pendragon.pairing import combat_roll
from tiltyard.rules.pendragon.state import Knight, Melee
from tiltyard.rules.pendragon.tactics import advise
from tiltyard.rules.pendragon.verdict import LOSS, NOTHING, TIE, WIN, verdict


def forecast(melee: Melee, knight: Knight, action: Action) -> str:
    foe = melee.combatants.get(action.target or knight.target)
    if foe is None or action.do not in DEEDS:
        return ""
    reply = advise(melee, foe, melee.foes_of(foe) or [knight])
    theirs = reply.do if reply.do in STYLES or reply.target == knight.id else "attack"
    own = combat_roll(melee, knight, foe, action.do, 1 if action.ignore else _opponents(melee, knight, foe))
    other = combat_roll(melee, foe, knight, theirs, _opponents(melee, foe, knight))
    replies = _results(other)
    ways = Counter(verdict(action.do, a, theirs, b, melee.rules.lead) for a in _results(own) for b in replies)
    return f"{contest(ways[WIN], ways[TIE], ways[LOSS], ways[NOTHING])}, at {own.value.total} v {other.value.total}"


def _opponents(melee: Melee, knight: Knight, foe: Knight) -> int:
    return len({foe.id, *(each.id for each in melee.active() if each.target == knight.id)})


def _results(made: Attempt) -> list[Result]:
    return [judge(die, made.value.total, made.spread) for die in D20.sums]
