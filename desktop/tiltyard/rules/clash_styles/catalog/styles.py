"""The four styles."""

from typing import NamedTuple

ORDINARY, PRESS, BRACE, WORK_THE_ARMOR = "ordinary", "press", "brace", "work-the-armor"


class Style(NamedTuple):
    name: str
    modifier: int
    key: str
    help: str


STYLES = {
    ORDINARY: Style("Ordinary Clash", 0, "O", "No modifier and no price."),
    PRESS: Style("Press the Attack", +1, "P", "+1 to the total. Win, lose or tie, 1 more Fatigue afterwards."),
    BRACE: Style("Brace", -1, "B", "−1 to the total. Their Position costs 1 Fatigue less."),
    WORK_THE_ARMOR: Style("Work the Armor", -1, "W", "−1 to the total. A win drops the opponent's armor a step."),
}
