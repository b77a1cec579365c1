"""How the app plays a turn. Tactics roll no dice, so the same position always gets the same answer."""

from functools import lru_cache, partial

from tiltyard.rules.steel_age.catalog.gear import Spell, Weapon
from tiltyard.rules.steel_age.play import actions, equipment, spells
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.missiles import is_spent
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.ranged import band_limit
from tiltyard.rules.steel_age.play.sight import in_sight
from tiltyard.rules.steel_age.play.state import OPENING, Battle, Fighter

_CONSIDERED = 4  # enemies, nearest first, whom a fighter thinks of closing with
_PASS, _STAND, _BRACE, _READY = (Action(do=do) for do in ("pass", "stand", "brace", "ready"))  # shared: never changed


def turn(battle: Battle, fighter: Fighter) -> Action:
    field = battle.field
    if fighter.prone:
        return _STAND
    if fighter.nerve:
        return as_action(field.retreat(fighter, pace(battle, fighter), may_leave=True))
    foes = field.nearest_enemies(fighter)
    for foe in foes:
        if foe.hidden:
            foes = [each for each in foes if not each.hidden]
            break
    if fighter.blind or battle.scene.visibility == "none":
        foes = in_sight(battle, fighter, foes)
    if fighter.begun and (action := _finish(battle, fighter, foes)):
        return action
    if (not foes or foes[0].nerve) and all(foe.nerve for foe in foes) and (action := _tend(battle, fighter)):
        return action
    if not foes:
        return _PASS
    style = fighter.stats.tactic or suited(fighter)
    if style == "hold":
        return _shoot(battle, fighter, foes) or (_BRACE if battle.phase == OPENING else _PASS)
    if fighter.stats.tactic == "skirmish" and (action := _keep_away(battle, fighter, foes[0])):
        return action
    if style == "skirmish" and (action := _shoot(battle, fighter, foes)):
        return action
    return (
        _engage(battle, fighter, foes, style != "charge")
        or _throw(battle, fighter, foes)
        or _advance(battle, fighter, foes)
    )


@lru_cache(maxsize=1024)
def _against(do: str, target: str) -> Action:
    return Action(do=do, target=target)


def suited(fighter: Fighter) -> str:
    if (fighter.missile and not fighter.missile.melee) or (fighter.stats.spells and _attack_spell(fighter)):
        return "skirmish"
    return "charge" if fighter.stats.committed else "flank"


def _finish(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    assert fighter.begun is not None
    action = fighter.begun
    if spell := spells.being_cast(fighter):
        mark = _mark(battle, fighter, foes, spell) if spell.range else None
        action = Action(do="cast-complete", target=mark.id if mark else "")
    elif action.do == "stabilize-begin":
        action = Action(do="stabilize-finish")
    return None if actions.problem(battle, fighter, action) else action


def _tend(battle: Battle, healer: Fighter) -> Action | None:
    """With no enemy in sight but those who flee, see to a bleeding ally."""
    field = battle.field
    patients = [each for each in battle.roster if each.bleeding and each.side in field.allied[healer.side]]
    if not patients:
        return None
    patient = min(patients, key=partial(field.feet, healer))
    if field.can_touch(healer, patient):
        return Action(do="stabilize-begin", target=patient.id)
    return _head_for(battle, healer, patient)


def _engage(battle: Battle, fighter: Fighter, foes: list[Fighter], cunning: bool) -> Action | None:
    """Reach an enemy on this turn. The cunning take a rear if they can, and else join an ally's fight."""
    field, feet = battle.field, pace(battle, fighter)
    near = foes[:_CONSIDERED]
    if cunning and len(near) > 1:
        ranks = {}  # two on one is best; with no map everyone is in reach, so take on the free before ganging up
        for foe in near:
            fighting = len(field.engagements[foe])
            ranks[foe] = abs(fighting - 1) if field.mapped else fighting
        near.sort(key=ranks.__getitem__)
    for rear in (True, False) if cunning else (False,):
        for foe in near:
            if move := field.approach(fighter, foe, feet, rear):
                return as_action(move)
    return None


def _advance(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action:
    """Toward the nearest whom walls leave a way to."""
    goal = next((foe for foe in foes if battle.field.can_reach(fighter, foe)), foes[0])
    return _head_for(battle, fighter, goal) or _PASS


def _head_for(battle: Battle, fighter: Fighter, goal: Fighter) -> Action | None:
    if beyond := battle.field.door_ahead(fighter, goal):
        return Action(do="open-door", path=(beyond,))
    move = battle.field.advance(fighter, goal, pace(battle, fighter))
    return as_action(move) if move else None


def _keep_away(battle: Battle, fighter: Fighter, nearest: Fighter) -> Action | None:
    """Only one told to skirmish gives ground, and only in Opening, so that a pursuer still gains."""
    field = battle.field
    if fighter.loading and battle.phase == OPENING and field.mapped:
        threatened = field.feet(fighter, nearest) <= pace(battle, nearest) and not field.engaged(nearest)
        if threatened and (move := field.retreat(fighter, pace(battle, fighter))).path:
            return as_action(move)
    return None


def _shoot(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """None if they have nothing to shoot with, or nobody in range."""
    missile = fighter.missile
    if fighter.stats.spells and (spell := _attack_spell(fighter)):
        return Action(do="cast-begin", spell=spell.name) if _mark(battle, fighter, foes, spell) else None
    if missile is None or (missile.thrown and _is_last_blade(fighter, missile)):
        return None
    if is_spent(battle, fighter, missile):
        return _take_up_spare(battle, fighter)
    if fighter.loading:
        return _READY
    in_range = _in_range(battle, fighter, foes, missile)
    if not in_range:
        return None
    if mark := _best_of(battle, fighter, in_range):
        return _against("release", mark.id)
    if fighter.aim:
        return _PASS
    aim = _against("aim", in_range[0].id)
    return _PASS if actions.problem(battle, fighter, aim) else aim


def _take_up_spare(battle: Battle, fighter: Fighter) -> Action | None:
    for weapon in equipment.carried(fighter):
        if weapon.range and not weapon.melee and not is_spent(battle, fighter, weapon):
            return Action(do="ready", weapon=weapon.name)
    return None


def _throw(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Action | None:
    """One who cannot close this turn uses a missile that is already in hand."""
    action = None if fighter.loading or not fighter.missile else _shoot(battle, fighter, foes)
    return action if action and action.do == "release" else None


def _mark(battle: Battle, shooter: Fighter, foes: list[Fighter], missile: Weapon | Spell) -> Fighter | None:
    return _best_of(battle, shooter, _in_range(battle, shooter, foes, missile))


def _best_of(battle: Battle, shooter: Fighter, in_range: list[Fighter]) -> Fighter | None:
    """Keep to the one aimed at, else the nearest. Shoot into a melee only to help a lone friend who is losing it.

    With two friends beside the foe, the shot is likelier to strike one of them.
    """
    if shooter.aim and (aimed_at := battle.combatants.get(shooter.aim)) in in_range[1:]:
        in_range = in_range.copy()
        in_range.remove(aimed_at)
        in_range.insert(0, aimed_at)
    field, losing = battle.field, None
    for foe in in_range:
        friends = field.allies_beside(foe, shooter)
        if not friends:
            return foe
        if losing is None and len(friends) == 1 and (foe.momentum == friends[0].id or battle.is_wounded(friends[0])):
            losing = foe
    return losing


def _in_range(battle: Battle, shooter: Fighter, foes: list[Fighter], missile: Weapon | Spell) -> list[Fighter]:
    """`foes` are nearest first."""
    field, limit, within = battle.field, band_limit(battle.rules, missile.range), len(foes)
    while within and field.feet(shooter, foes[within - 1]) > limit:
        within -= 1
    return field.in_line_of_fire(shooter, foes[:within])


def _is_last_blade(fighter: Fighter, missile: Weapon) -> bool:
    return (
        missile == fighter.weapon
        and fighter.ammo.get(missile.name) == 1
        and not any(
            weapon.melee and weapon.lethality >= missile.lethality and weapon != missile
            for weapon in equipment.carried(fighter)
        )
    )


def _attack_spell(fighter: Fighter) -> Spell | None:
    return max((spell for spell in fighter.stats.spells if spell.range), key=lambda each: each.lethality, default=None)
