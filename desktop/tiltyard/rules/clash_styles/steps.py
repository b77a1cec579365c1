"""One round is one Exchange for every pair."""

from collections.abc import Callable

from tiltyard.rules.clash_styles.declaring import declare_styles
from tiltyard.rules.clash_styles.drawing import begin_draw, draw, keep_one, offer_redraws, redraw
from tiltyard.rules.clash_styles.pairing import pair_off
from tiltyard.rules.clash_styles.resolving import begin_resolving, resolve
from tiltyard.rules.clash_styles.state import DECLARE, Bout
from tiltyard.rules.core import modifiers
from tiltyard.rules.core.rounds import bring_on_reserves, close_round
from tiltyard.rules.core.table import Table


def begin_round(bout: Bout, table: Table) -> None:
    table.tell("round", number=bout.round)
    bring_on_reserves(bout, table)
    for fighter in bout.in_order():
        if fighter.standing:
            modifiers.remind(fighter, table, bout.round, fighter.health, fighter.stats.health)
    bout.plan(pair_off, declare_styles, begin_draw, keep_one, offer_redraws, begin_resolving, end_round)


def end_round(bout: Bout, table: Table) -> None:
    close_round(bout, table)
    for fighter in bout.in_order():
        fighter.style, fighter.hand = "", None
    bout.phase = DECLARE
    bout.then(begin_round)


# A paused fight stores these names, so they never change.
_STEPS: tuple[Callable[..., None], ...] = (
    begin_round, pair_off, declare_styles, begin_draw, draw, keep_one, offer_redraws, redraw, begin_resolving, resolve,
    end_round,
)  # fmt: skip
STEPS = {step.__name__: step for step in _STEPS}
