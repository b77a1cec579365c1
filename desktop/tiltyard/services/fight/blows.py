"""Finding blows in a fight's log."""

from collections.abc import Sequence

from tiltyard.rules.core.display.log import GRAVE, HIT, Calculation
from tiltyard.services.fight.history import Revision


def last_struck(revisions: Sequence[Revision]) -> str:
    """Return the id of whoever took the last blow in these revisions, or ""."""
    lines = (line for revision in reversed(revisions) for line in reversed(revision.lines))
    blows = (line for line in lines if line.tone in (HIT, GRAVE) or ends_in_account(line.sums))
    return next((line.about[1] for line in blows if len(line.about) > 1), "")


def ends_in_account(sums: Sequence[Calculation]) -> bool:
    """Return whether the last sum shares out the total of the one before it, as against being a term of it."""
    if len(sums) < 2 or sums[-1].dice is not None or sums[-2].dice is not None:
        return False
    whole, parts = sums[-2:]
    return parts.total == whole.total > 0 and min(parts.terms.values()) > 0 and parts.label not in whole.terms
