"""Who wins an opposed roll, given what each was trying to do."""

from tiltyard.rules.pendragon.play.d20 import CRITICAL, Result

WIN, TIE, LOSS, NOTHING = "win", "tie", "loss", "nothing"


def opposed_result(
    do: str, own: Result, foe_do: str, other: Result, clear_lead: int, critical_wins: bool = False
) -> str:
    """Return WIN, TIE, LOSS or NOTHING for the first of two, given each one's action and roll.

    With `critical_wins`, a Reckless critical needs no clear lead.
    """
    if not (own.succeeded or other.succeeded):
        return NOTHING
    if (do, own.grade) == ("dodge", CRITICAL):
        return WIN
    if (foe_do, other.grade) == ("dodge", CRITICAL):
        return LOSS
    lead = own.score - other.score
    is_narrow = own.succeeded and other.succeeded and abs(lead) < clear_lead
    is_narrow &= not (critical_wins and CRITICAL in (own.grade, other.grade))
    if lead and not (is_narrow and (do if lead > 0 else foe_do) == "reckless"):
        return WIN if lead > 0 else LOSS
    # A Bash loses ties, so two of them both lose.
    if do == "bash":
        return NOTHING if foe_do == "bash" else LOSS
    return WIN if foe_do == "bash" else TIE
