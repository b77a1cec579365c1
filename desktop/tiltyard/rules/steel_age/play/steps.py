"""Every step that a fight can have queued. A paused fight stores these names, so they never change."""

from tiltyard.rules.core.engine.fight import steps_by_name
from tiltyard.rules.steel_age.play import (
    aftermath,
    clash,
    damage,
    disengage,
    melee,
    missiles,
    morale,
    movement,
    opening,
    press,
    ranged,
    restraint,
    rounds,
    rout,
    spells,
    stabilize,
    targets,
    turns,
)

STEPS = steps_by_name(
    rounds.begin_round, opening.declare_last_push, opening.roll_opening_order,
    turns.begin_opening, turns.begin_closing, turns.take_turn,
    movement.footing_check, missiles.loose, ranged.stray_shot, spells.cast, stabilize.healing_check,
    melee.begin_melee, targets.declare_targets, clash.clash, disengage.settle_disengagements,
    restraint.coordinated_control, press.roll_attacks, press.press, press.knockdown, damage.trauma_check,
    melee.end_melee, aftermath.warn_of_bleeding,
    restraint.break_free, rout.flee, rout.parting_blow, rout.run, disengage.queue_withdrawals, disengage.withdraw,
    aftermath.aftermath, morale.review_morale, morale.morale_checks, spells.sustain_spells, rounds.end_round,
)  # fmt: skip
