"""Camps, ruins and halls. Each has a front way in, another way, and high ground."""

from itertools import pairwise

from tiltyard.rules.core.space.board import DOOR, PARAPET, WINDOW
from tiltyard.services.battlefields.battlefield import LEADER, LINE, SHOOTER, VISITOR
from tiltyard.services.battlefields.sketch import Area, Sketch, box, grown
from tiltyard.services.battlefields.wilds import knoll, marsh, take_posts


def camp(sketch: Sketch) -> None:
    """Draw tents round a fire, behind either a wall with a lookout or a barricade of carts."""
    dice, middle, side = sketch.dice, sketch.height // 2, sketch.dice.choice((-1, 1))
    sketch.base = dice.choice(("grass", "grass", "moss", "snow"))
    gate, fire, start = dice.randint(9, 10), (dice.randint(14, 15), middle), (4, middle - side)
    clearing = sketch.blob(fire, 5.8, 5)
    sketch.lay("dirt", sketch.blob(fire, 4.6, 3.8))
    sketch.pave("road", sketch.trail([(-1, middle - side * dice.randint(1, 4)), start, (gate + 1, middle - 0.5)], 2))
    edge = 0.5 if side > 0 else sketch.height - 1.5
    sketch.ways |= sketch.trail([start, (gate - 2, edge + side), (gate, edge), (gate + 4, edge), (gate + 4, middle)], 2)
    take_posts(sketch, start, (gate + 2, middle - 1))
    sketch.post(LEADER, (fire[0] + 1, middle - 1))
    sketch.light("fire", fire, 30)
    sketch.ways |= grown([fire])
    sketch.tell("Tents stand round a fire in a trampled clearing.", "Woodsmoke hangs over a huddle of tents.")
    if dice.random() < 0.6:
        _camp_wall(sketch, gate, side)
    else:
        knoll(sketch, (gate + 3, middle + 4 * side))
        sketch.put("cart", box(gate, middle + 1, 1, 2) | box(gate, middle - 4, 1, 2))
        sketch.put("barrel", [(gate, middle - 2)])
        sketch.put("crate", [(gate + 1, middle + 3)])
        sketch.tell("Carts have been drawn across the track, but the sides of the camp lie open.")
        sketch.name("The Wagon Camp", "The Night's Halt", "Smoke in the Trees")
    inside = box(gate + 2, 1, sketch.width - gate - 3, sketch.height - 2)
    for width, height in ((3, 2), (2, 2), (2, 2), (2, 2)):
        sketch.build("tent", width, height, grown(clearing) & inside)
    sketch.build("log", 2, 1, sketch.blob(fire, 3.5, 3))
    sketch.scatter("bedroll bedroll barrel crate", clearing & inside, 0.16)
    if sketch.base != "snow":
        marsh(sketch, sketch.blob((dice.randint(2, 5), middle + 5 * side), 2.6, 1.7) - sketch.ways)
    trees, low = ("pine", "bush stones") if sketch.base == "snow" else ("tree tree pine ferns", "bush flowers ferns")
    sketch.scatter(trees, sketch.border(1.7) - clearing, 0.5)
    sketch.scatter(low, sketch.everywhere - clearing, 0.12)


def _camp_wall(sketch: Sketch, gate: int, side: int) -> None:
    """Draw a wall with an open gate, a gap on one side, and a lookout's platform on the other."""
    middle, back = sketch.height // 2, sketch.width - 1
    gapped, whole = (2, sketch.height - 1) if side > 0 else (sketch.height - 2, 1)
    front = [(gate + 2, gapped), (gate, gapped + 2 * side), (gate, whole - 2 * side), (gate + 2, whole)]
    rear = [(back - 2, whole), (back, whole - 2 * side), (back, gapped + 2 * side), (back - 2, gapped)]
    sketch.wall([(gate + 3, gapped), *front, *rear, (gate + 6, gapped)])
    sketch.wall([(gate, middle - 1), (gate, middle + 1)], DOOR, is_open=True)
    top = middle + 2 if side > 0 else middle - 4
    platform, ladder = box(gate, top, 2, 2), (gate + 2, top + (side < 0))
    sketch.pave("boards", platform)
    sketch.lift(10, platform)
    sketch.wall([(gate, top), (gate, top + 2)], PARAPET)
    sketch.put("ladder", [ladder])
    sketch.ways |= grown([ladder])
    sketch.post(SHOOTER, (gate, top))
    sketch.light("candles", (gate - 1, middle - 2), 15)
    sketch.tell("A rough wall rings the place. Its gate is open but overlooked, and on one side a stretch has fallen.")
    sketch.name("The Walled Camp", "The Winter Quarters", "The Hidden Camp")


def ruin(sketch: Sketch) -> None:
    sketch.base = sketch.dice.choice(("grass", "grass", "moss", "sand"))
    is_dry = sketch.base == "sand"
    sketch.filler = "rock" if is_dry else "thicket"
    built = sketch.dice.choice((_temple, _village))(sketch)
    sketch.scatter("rubble bones" if is_dry else "bush ferns ferns rubble", built, 0.14)
    fringe = sketch.border(1.5) - grown(built)
    sketch.scatter("rock stones" if is_dry else "tree tree pine thicket", fringe, 0.2 if is_dry else 0.4)
    sketch.scatter("rubble bush" if is_dry else "bush flowers flowers", sketch.everywhere - built, 0.1)


def _village(sketch: Sketch) -> Area:
    """Draw burned houses on each side of a street, one with its upper floor. Return the squares inside them."""
    dice, middle = sketch.dice, sketch.height // 2
    stops = [(-1, middle + dice.randint(-3, 2)), (4, middle - 0.5), (17, middle - 0.5)]
    sketch.pave("road", sketch.trail([*stops, (sketch.width, middle + dice.randint(-2, 1))], 2.2))
    take_posts(sketch, (4, middle - 1), (13, middle - 1))
    built: Area = set()
    lofty = dice.choice((-1, 1))
    for side in (-1, 1):
        left = dice.randint(4, 7)
        while (width := dice.randint(4, 5)) + left < sketch.width:
            front, depth = middle + side * dice.randint(2, 3), dice.randint(3, 4)
            has_loft = side == lofty and left > 9 and SHOOTER not in sketch.posts
            built |= _house(sketch, left, width, front, front + side * depth, has_loft)
            left += width + dice.randint(1, 2)
    sketch.put(dice.choice(("cart", "log")), box(dice.randint(8, 10), middle - dice.randint(0, 1), 2, 1))
    sketch.scatter("barrel crate rubble", grown(built) - built, 0.1)
    sketch.tell("The street runs between burned houses. Their back walls have tumbled, and one still has a loft.")
    sketch.name("The Burned Village", "The Empty Street", "What Was Left")
    return built


def _house(sketch: Sketch, left: int, width: int, front: int, back: int, has_loft: bool) -> Area:
    right, top, depth = left + width, min(front, back), abs(back - front)
    inside, rear = box(left, top, width, depth), back - (back > front)
    sketch.lay(sketch.dice.choice(("stone", "stone", "dirt")), inside)
    sketch.wall([(left + 1, front), (left, front), (left, back), (left + 1, back)])
    sketch.wall([(left + 2, front), (right, front), (right, back), (left + 3, back)])
    sketch.ways |= box(left + 1, top - 1, 1, depth + 2)
    sketch.put("rubble", [(left + 1, rear), (left + 2, rear + (1 if back > front else -1))])
    if has_loft:
        loft = box(right - 2, top, 2, depth)
        sketch.pave("boards", loft)
        sketch.lift(10, loft)
        sketch.put("ladder", [(right - 3, top + 1)])
        sketch.wall([(right - 2, front), (right, front)], WINDOW)
        sketch.post(SHOOTER, (right - 2, front - (back < front)))
    else:
        sketch.wall([(left + 3, front), (right, front)], PARAPET)
        sketch.build(sketch.dice.choice(("table", "barrel", "masonry")), 1, 1, inside)
    return inside


def _temple(sketch: Sketch) -> Area:
    """Draw a roofless temple, with a doorway, breaches, rows of pillars and a stump of a tower. Return its floor."""
    dice, middle, side = sketch.dice, sketch.height // 2, sketch.dice.choice((-1, 1))
    left, right, half = dice.randint(7, 8), sketch.width - dice.randint(2, 3), dice.randint(4, 5)
    top, bottom, start = middle - half, middle + half, (3, middle - 1 + dice.randint(-2, 2))
    nave = box(left, top, right - left, 2 * half)
    sketch.lay("stone", nave - sketch.patches(0.16, 2))
    sketch.pave("road", sketch.trail([(-1, start[1] + dice.randint(-2, 2)), start, (left - 1, middle - 0.5)], 2) - nave)
    sketch.ways |= box(left - 1, middle - 1, right - left - 2, 2)
    take_posts(sketch, start, (left + 5, middle - 1))
    breached, towered = (top, bottom) if side > 0 else (bottom, top)
    gap, far_gap = left + dice.randint(2, 4), left + dice.randint(6, 7)
    sketch.wall([(left, middle - 1), (left, top)] if side > 0 else [(left, middle + 1), (left, bottom)])
    sketch.wall([(left, breached), (gap, breached)])
    sketch.wall([(gap + 3, breached), (right, breached), (right, towered), (far_gap + 2, towered)])
    sketch.wall([(gap + 3, breached), (gap + 5, breached)], PARAPET)
    sketch.wall([(far_gap, towered), (left + 2, towered)])
    sketch.wall([(left, towered - 2 * side), (left, middle + side)])
    sketch.wall([(right, middle - 1), (right, middle + 1)], WINDOW)
    for x, y in ((gap + 1, breached), (far_gap, towered)):
        fallen = sketch.blob((x, y - 0.5), 1.9, 1.6)
        sketch.scatter("rubble", fallen, 0.7)
        sketch.ways |= fallen
    corner = towered - 2 if side > 0 else towered - 1
    tower, stair = box(left - 1, corner, 3, 3), (left + 2, corner if side > 0 else corner + 2)
    sketch.pave("stone", tower)
    sketch.lift(10, tower)
    sketch.lift(5, [stair])
    sketch.put("steps", [stair])
    sketch.ways |= grown([stair])
    sketch.wall([(left + 2, corner), (left - 1, corner), (left - 1, corner + 3), (left + 2, corner + 3)], PARAPET)
    sketch.post(SHOOTER, (left, corner + 1))
    sketch.put("masonry", [(right - 1, top), (right - 1, bottom - 1), (left, breached - (side < 0))])
    dais = box(right - 3, middle - 2, 3, 4)
    sketch.pave("stone", dais)
    sketch.lift(5, dais)
    sketch.put("slab", box(right - 2, middle - 1, 1, 2))
    sketch.light("candles", (right - 1, middle - 2), 15)
    for square in sorted(sketch.free((x, y) for x in range(left + 2, right - 3, 2) for y in (middle - 3, middle + 2))):
        sketch.put("pillar" if dice.random() < 0.7 else "rubble", [square])
    for _ in range(dice.randint(1, 3)):
        sketch.build("slab", 2, 1, box(1, 1, left - 2, sketch.height - 2))
    sketch.tell("The roof fell long ago, but the pillars and an altar still stand, and so does the stump of a tower.")
    sketch.tell("The doorway gapes, and both long walls are breached.", "There is a door, and two breaches.")
    sketch.name("The Roofless Chapel", "The Fallen Temple", "The Broken Tower", "The Old Priory")
    return nave


def hall(sketch: Sketch) -> None:
    """Draw a porch and a great hall with a dais, and a row of side rooms that leads round to its far end."""
    dice, side = sketch.dice, sketch.dice.choice((-1, 1))
    sketch.base, sketch.filler = "stone", "thicket"
    left, right = dice.randint(6, 7), sketch.width - 1
    top, bottom = (1, sketch.height - 4) if side > 0 else (4, sketch.height - 1)
    middle, inner, outer = (top + bottom) // 2, bottom if side > 0 else top, sketch.height - 1 if side > 0 else 1
    porch_end = middle - 3 * side
    great = box(left, top, right - left, bottom - top)
    porch = box(2, min(porch_end, inner), left - 2, abs(inner - porch_end))
    wing = box(2, min(inner, outer), right - 5, 3)
    outside = sketch.everywhere - great - porch - wing
    sketch.lay("grass", outside)
    is_shrine = dice.random() < 0.5
    sketch.lay("boards", wing if is_shrine else great)
    sketch.pave("road", box(0, middle - 1, 2, 2))
    far = top if side > 0 else bottom
    outline = [(2, outer), (2, porch_end), (left, porch_end), (left, far), (right, far), (right, inner)]
    sketch.wall([*outline, (right - 3, inner), (right - 3, outer), (2, outer)])
    sketch.wall([(left, porch_end), (left, inner)])
    sketch.wall([(2, inner), (right - 3, inner)])
    for x in (2, left):
        sketch.wall([(x, middle - 1), (x, middle + 1)], DOOR, is_open=True)
    for x in range(left + 2, right - 2, 4):
        sketch.wall([(x, far), (x + 1, far)], WINDOW)
    _side_rooms(sketch, [2, dice.randint(7, 8), dice.randint(12, 13), right - 3], inner, side)
    sketch.ways |= box(2, middle - 1, right - 5, 2)
    sketch.post(VISITOR, (left + 2, middle - 1))  # well inside, or every fight would be a queue at the door
    sketch.post(LINE, (left + 8, middle - 1))
    sketch.post(LEADER, (right - 3, middle - 1))
    sketch.light("candles", (2, porch_end - (side < 0)), 15)
    dais = box(right - 3, middle - 3, 3, 6)
    sketch.pave("stone", dais)
    sketch.lift(5, dais)
    sketch.put("steps", box(right - 4, middle - 1, 1, 2))
    sketch.post(SHOOTER, (right - 3, middle + 2))
    for y in (middle - 3, middle + 2):
        sketch.light("candles", (right - 1, y), 20)
    (_shrine if is_shrine else _feast)(sketch, left, right, middle)
    sketch.scatter("barrel crate", (great | porch) & grown(outside), 0.08)
    sketch.scatter("bush flowers flowers", outside, 0.25)
    sketch.tell("Behind you, a door leads from the porch to the storerooms, which run the length of the building.")


def _side_rooms(sketch: Sketch, walls: list[int], inner: int, side: int) -> None:
    """Draw rooms between these walls, with doors from one to the next, and into the building at each end."""
    top = inner if side > 0 else inner - 3
    for x in walls[1:-1]:
        sketch.wall([(x, top), (x, top + 3)])
        sketch.wall([(x, top + 1), (x, top + 2)], DOOR, is_open=sketch.dice.random() < 0.5)
    for x in (walls[0] + 1, walls[-1] - 3):
        sketch.wall([(x, inner), (x + 1, inner)], DOOR)
        sketch.ways |= box(x, inner - 1, 1, 2)
    sketch.ways |= box(walls[0], top + 1, walls[-1] - walls[0], 1)
    contents = sketch.dice.sample(("barrel barrel crate", "bedroll", "crate crate barrel"), 3)
    for (start, end), kinds in zip(pairwise(walls), contents, strict=True):
        sketch.scatter(kinds, box(start, top, end - start, 3), 0.45)


def _feast(sketch: Sketch, left: int, right: int, middle: int) -> None:
    length = sketch.dice.randint(3, 4)
    for y in (middle - 3, middle + 2):
        sketch.put("table", box(left + 1, y, length, 1) | box(left + length + 2, y, 3, 1))
    sketch.put("table", box(right - 2, middle - 2, 1, 4))
    sketch.light("fire", (left + 5, middle - 1), 30)
    sketch.tell("You are in a long hall, with tables down each side, a hearth, and a high table at the end.")
    sketch.name("The Mead Hall", "The Interrupted Feast", "The Long Hall")


def _shrine(sketch: Sketch, left: int, right: int, middle: int) -> None:
    for y in (middle - 3, middle + 2):
        sketch.put("pillar", [(x, y) for x in range(left + 1, right - 4, 2)])
    sketch.put("slab", box(right - 2, middle - 1, 1, 2))
    for at in ((left + 4, middle - 3), (left + 4, middle + 2)):
        sketch.light("candles", at, 20)
    sketch.scatter("bones rubble", box(left, middle - 4, right - left - 4, 8), 0.06)
    sketch.tell("You are in a pillared hall. Candles burn beside an altar at its far end.")
    sketch.name("The Pillared Hall", "The Hall of Candles", "The Inner Shrine")
