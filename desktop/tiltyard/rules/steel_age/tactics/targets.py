"""Whom a fighter targets in a melee, and whether to strike, Restrain or Disengage."""

from functools import partial

from tiltyard.rules.core.engine.conduct import temperament_of
from tiltyard.rules.core.engine.improvising.zones import is_in
from tiltyard.rules.core.schema.temperaments import COWARDLY, MINDLESS
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.rules.steel_age.play.melee.momentum import can_press
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.tactics.odds import expected_harm, resilience
from tiltyard.rules.steel_age.tactics.temper import HEEDLESS, fit_friends, is_badly_hurt, is_outmatched

_STAYING = 2  # times the worth of the last target, since a change should need a reason
# What can be said for a target, in the order in which it counts.
_REASONS = (
    "who threatens the one they protect",
    "rather than a loose mount",
    "who cannot defend the Clash",
    "who has no Momentum over them",
    "so as to turn their back on nobody",
    "rather than the mount",
    "whom they can hurt most",
)


def current_target(fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """Return the foe whom they already hold, have Momentum over, or targeted last, in that order."""
    for who in filter(None, (fighter.holding, fighter.momentum, fighter.target)):
        for foe in foes:
            if foe.id == who:
                return foe
    return None


def choose_target(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """Keep Momentum or a captive, and otherwise take the foe with most appeal."""
    return _kept_target(battle, fighter, foes) or max(foes, key=partial(_appeal, battle, fighter, foes))


def target_reason(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> str:
    """Return what sets the chosen target above the next best."""
    if len(foes) == 1:
        return ""
    if kept := _kept_target(battle, fighter, foes):
        return (
            "to keep Momentum" if fighter.momentum else "as before" if kept.id == fighter.target else "who is at hand"
        )
    best, second, *_ = sorted((_appeal(battle, fighter, foes, foe) for foe in foes), reverse=True)
    reasons = (why for why, ones, others in zip(_REASONS, best, second, strict=True) if ones != others)
    return next(reasons, "who is as good a target as any")


def _kept_target(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> Fighter | None:
    """Return the target that needs no weighing. A player's last choice stands."""
    if fighter.player or fighter.momentum or fighter.holding:
        return current_target(fighter, foes)
    return current_target(fighter, foes) or foes[0] if temperament_of(battle, fighter) == MINDLESS else None


def _appeal(battle: Battle, fighter: Fighter, foes: list[Fighter], foe: Fighter) -> tuple[float, ...]:
    """Return a value for each of `_REASONS`."""
    space, own, theirs = battle.space, fighter.stats, foe.stats
    edge = own.melee + own.prowess - theirs.melee - theirs.prowess + foe.fatigue - fighter.fatigue
    edge -= foe.loadout.shield.bonus if foe.loadout.shield else 0
    share = expected_harm(edge, own.prowess + fighter.weapon.lethality - resilience(foe), foe.health) / foe.health
    return (
        bool(fighter.protects) and any(each.id == fighter.protects for each in space.beside(foe)),
        not foe.steed_of or space.is_ridden(foe),
        not foe.restrained and (space.at_rear(fighter, foe) or not can_press(battle, foe, fighter)),
        foe.momentum != fighter.id,
        not _turns_back(battle, fighter, foe, foes),
        not foe.steed_of,
        share * _STAYING if foe.id == fighter.target else share,
    )


def _turns_back(battle: Battle, fighter: Fighter, target: Fighter, foes: list[Fighter]) -> bool:
    if fighter.at is None or not (facing := battle.space.facing_from(fighter, fighter.at, target)):
        return False
    for foe in foes:  # noqa: SIM110 - any() takes twice as long
        if foe is not target and SQUARES.is_behind(foe.square, fighter.at, facing):
            return True
    return False


def choose_intent(battle: Battle, fighter: Fighter, target: Fighter, foes: list[Fighter]) -> str:
    """Return "disengage" or "restrain" if either is called for, and otherwise ""."""
    if fighter.nerve or fighter.holding:
        return ""
    is_hurt = not fighter.player and fighter.health < fighter.stats.health
    if is_hurt and _is_free_to_go(fighter, foes) and _should_get_out(battle, fighter, foes):
        return "disengage"
    if battle.zones and _is_free_to_go(fighter, foes) and _should_leave_hazard(battle, fighter):
        return "disengage"
    if battle.sides[fighter.side].takes_prisoners and not (fighter.player or target.immune("restrained")):
        has_help = any(each.side == fighter.side for each in battle.space.allies_beside(target, fighter))
        return "restrain" if has_help or battle.is_wounded(target) or target.unaware else ""
    return ""


def intent_reason(battle: Battle, fighter: Fighter, intent: str) -> str:
    """Return why a fighter does anything but strike."""
    if intent != "disengage":
        return "to take them alive" if intent in ("restrain", "hold") else ""
    is_caught = battle.zones and not fighter.nerve and _should_leave_hazard(battle, fighter)
    return "to get off harmful ground" if is_caught else "to save their life"


def _is_free_to_go(fighter: Fighter, foes: list[Fighter]) -> bool:
    """Return whether they have no Momentum to lose, and are under none, which would make a Disengage fail."""
    return not fighter.momentum and fighter.id not in [foe.momentum for foe in foes]


def _should_leave_hazard(battle: Battle, fighter: Fighter) -> bool:
    is_caught = any(is_in(zone, fighter) for zone in battle.space.hazards_known_to(fighter) if zone.rounds != 1)
    return is_caught and not (fighter.stats.committed or temperament_of(battle, fighter) in HEEDLESS)


def _should_get_out(battle: Battle, fighter: Fighter, foes: list[Fighter]) -> bool:
    if not is_badly_hurt(battle, fighter) or fighter.guarding or fighter.protects:
        return False
    is_coward = temperament_of(battle, fighter) == COWARDLY
    return is_coward or (is_outmatched(battle, fighter, foes) and bool(fit_friends(battle, fighter)))
