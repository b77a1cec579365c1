"""How the app pairs people off and picks their actions. Tiltyard's own."""

from collections import Counter

from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.rules.pendragon.catalog.gear import LANCE
from tiltyard.rules.pendragon.play import weapons
from tiltyard.rules.pendragon.play.actions import ATTACKS, STYLES, Action, problem_declaring
from tiltyard.rules.pendragon.play.deeds import DEEDS
from tiltyard.rules.pendragon.play.state import Battle, Knight

_HARD_PRESSED = 3  # opponents at once


def pair_off(battle: Battle) -> None:
    """Give a foe to whoever lacks one: one who is coming for them, or else the least busy."""
    active = battle.active()
    visible = {side: {foe.id: foe for foe in foes if not foe.hidden} for side, foes in battle.foes_by_side().items()}
    for knight in active:
        knight.target = knight.held_by or (knight.target if knight.target in visible[knight.side] else "")
    busy = Counter(who for pair in {frozenset((k.id, k.target)) for k in active if k.target} for who in pair)
    for knight in active:
        if not knight.target and (foes := visible[knight.side].values()):
            foe = min(foes, key=lambda foe: (foe.target != knight.id, foe.away, busy[foe.id]))
            knight.target, knight.turn.new_target = foe.id, True
            if foe.target != knight.id:
                busy.update((knight.id, foe.id))


def advise(battle: Battle, knight: Knight, foes: list[Knight]) -> Action:
    foe = next((each for each in foes if each.id == knight.target), None) or min(foes, key=lambda each: each.hidden)
    if foe.hidden and not knight.hidden:
        return Action("wait")
    if not knight.held_by and (recovery := _first_aid(battle, knight) or _recovery(battle, knight)):
        return recovery
    preferred = (*_opening_actions(battle, knight, foe), *_styles(battle, knight, foe), "attack")
    return Action(next(do for do in preferred if not problem_declaring(battle, knight, do)), foe.id)


def _first_aid(battle: Battle, knight: Knight) -> Action | None:
    """Return the use of a healing item on themselves at half Hit Points, or on a friend who has bled and fallen."""
    if not knight.loadout.items:
        return None
    friends = (each for each in battle.in_order() if battle.stance(knight.side, each.side) == ALLIED and not each.fate)
    fallen = [each for each in friends if each.is_out and not each.unconscious]
    return DEEDS.first_aid(battle, knight, [knight] * (knight.health * 2 <= knight.stats.hit_points) + fallen, Action)


def _recovery(battle: Battle, knight: Knight) -> Action | None:
    needs_a_hand = knight.prone and knight.major_wound
    if knight.grip and (spares := weapons.within_reach(knight)):
        return Action("rearm", weapon=min(spares.values(), key=lambda weapon: weapon.family == LANCE).name)
    if (knight.grip or needs_a_hand) and knight.loadout.squire and not knight.squire_coming:
        return Action("call-squire")
    if knight.prone and not needs_a_hand and knight.armor >= battle.rules.heavy_armor:
        return Action("get-up")
    return None


def _opening_actions(battle: Battle, knight: Knight, foe: Knight) -> tuple[str, ...]:
    """Return a charge for a rider who has a run-up, or a set spear against such a rider."""
    if knight.mount and not battle.opponents(knight):
        return ("charge",)
    if foe.mount and foe.target == knight.id and not (battle.opponents(foe) or battle.scene.cramped):
        return ("set-spear",)
    return ()


def _styles(battle: Battle, knight: Knight, foe: Knight) -> tuple[str, ...]:
    if knight.player and knight.last_do in (*ATTACKS, *STYLES):
        return (knight.last_do,)
    if style := knight.stats.temper or knight.stats.tactic:
        return () if style == "bash" and foe.prone else (style,)
    return ("prudent",) if len(battle.opponents(knight)) >= _HARD_PRESSED else ()
