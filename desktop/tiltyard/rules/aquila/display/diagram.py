"""The body diagram: a man from the front, or a beast from above, with its head at the top."""

from tiltyard.rules.aquila.play import condition
from tiltyard.rules.aquila.play.body import LEFT, RIGHT, Location
from tiltyard.rules.aquila.play.state import Battle, Fighter
from tiltyard.rules.core.display.diagrams import GRAVELY_HURT, HURT, SOUND, USELESS, Diagram, Region
from tiltyard.rules.core.space.board import Point

_WIDTH, _HEIGHT = 100, 200

# A zone is rows of (y, left, right). A paired zone's is the one on the left of the picture.
Rows = tuple[tuple[float, float, float], ...]
_UPRIGHT: dict[str, Rows] = {
    "head": ((2, 45, 55), (6, 40, 60), (14, 39, 61), (22, 41, 59), (27, 45, 55)),
    "neck": ((28, 45, 55), (34, 43, 57)),
    "chest": ((35, 38, 62), (39, 30, 70), (55, 31, 69), (70, 34, 66)),
    "belly": ((71, 34, 66), (84, 34, 66), (100, 31, 69)),
    "arms": ((39, 24, 29), (46, 18, 29), (72, 14, 25), (98, 9, 17), (110, 7, 15)),
    "thighs": ((101, 31, 49), (120, 31, 48), (146, 34, 46)),
    "shins": ((147, 34, 46), (162, 33, 46), (188, 37, 45), (197, 31, 45)),
}
_ON_ALL_FOURS: dict[str, Rows] = {
    "head": ((2, 47, 53), (16, 44, 56), (24, 37, 63), (36, 38, 62)),
    "neck": ((37, 39, 61), (52, 36, 64)),
    "chest": ((53, 35, 65), (66, 30, 70), (92, 30, 70), (106, 33, 67)),
    "belly": ((107, 33, 67), (134, 34, 66), (156, 36, 64), (166, 44, 56)),
    "arms": ((58, 22, 31), (68, 12, 28), (86, 7, 19), (112, 6, 14)),
    "thighs": ((128, 25, 32), (142, 15, 33), (164, 13, 27)),
    "shins": ((165, 13, 26), (188, 12, 20), (197, 9, 20)),
}
_LIMBS = ("arms", "thighs", "shins")


def diagram(battle: Battle, fighter: Fighter) -> Diagram:
    body = fighter.body
    everywhere = list(body.locations.values())
    regions = []
    for at in everywhere:
        sharing = [each for each in everywhere if (each.part.zone, each.hand) == (at.part.zone, at.hand)]
        outline = _outline(at, body.plan.four_legs, sharing.index(at), len(sharing))
        regions.append(_region(fighter, at, outline))
    full, flow = condition.full_blood(battle, fighter), sum(fighter.bleeding.values())
    caption = f"Pain {fighter.pain}" + (f", bleeding {_rate(flow)}" if flow and not fighter.dead else "")
    return Diagram((_WIDTH, _HEIGHT), tuple(regions), max(0, full - fighter.blood_lost), full, caption)


def _rate(ml_a_minute: int) -> str:
    return f"{ml_a_minute / 60:.1f} mL/s" if ml_a_minute else ""


def _region(fighter: Fighter, at: Location, outline: tuple[Point, ...]) -> Region:
    wounds = [wound for wound in fighter.wounds if wound.place == at.name]
    severity = max((USELESS if w.effect else GRAVELY_HURT if w.grave else HURT for w in wounds), default=SOUND)
    dents = [f"{ply.name} dented {mm} mm" for ply in at.plies if (mm := fighter.dents.get(at.dent_key(ply)))]
    armor, flow = ", ".join(ply.name for ply in at.plies), _rate(fighter.bleeding.get(at.name, 0))
    return Region(at.name, outline, severity, tuple(wound.what for wound in wounds), tuple(dents), armor, flow)


def _outline(at: Location, from_above: bool, place: int, among: int) -> tuple[Point, ...]:
    """Return a location's polygon. Parts of one zone share it from top to bottom, and a pair in the trunk halves it."""
    rows = (_ON_ALL_FOURS if from_above else _UPRIGHT)[at.part.zone]
    first, height = rows[0][0], (rows[-1][0] - rows[0][0]) / among
    top, bottom = first + place * height + 0.5 * bool(place), first + (place + 1) * height
    band = [_row_at(rows, top), *(row for row in rows if top < row[0] < bottom), _row_at(rows, bottom)]
    if at.hand and at.part.zone not in _LIMBS:
        band = [(y, left, _WIDTH / 2) for y, left, _ in band]
    points = [*((right, y) for y, _, right in band), *((left, y) for y, left, _ in reversed(band))]
    is_mirrored = at.hand == (RIGHT if from_above else LEFT)
    return tuple((_WIDTH - x if is_mirrored else x, y) for x, y in points)


def _row_at(rows: Rows, y: float) -> tuple[float, float, float]:
    below = next((n for n, row in enumerate(rows) if n and row[0] >= y), len(rows) - 1)
    (y1, left1, right1), (y2, left2, right2) = rows[below - 1], rows[below]
    share = (y - y1) / (y2 - y1)
    return y, left1 + (left2 - left1) * share, right1 + (right2 - right1) * share
