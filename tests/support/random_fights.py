"""Seeded random fights, for property tests at any layer. They are Steel Age's unless `system` says otherwise.

    rng = Random(seed)
    fight = start_fight(SYSTEM.combat, random_lineup(rng))    # always a legal line-up, with or without a map
    random_answer(rng, question)                # a legal answer as a ledger stores it: dice, or a record's values
    random_edit(rng, fight)                     # any of the GM's edits; the fight may refuse it with a TiltyardError
    run_step(SYSTEM.combat, fight, RandomTable(rng))        # or let a table draw the answers

Options, constants, traits and edits are drawn from their declarations, so a new one is covered as soon as it exists.
"""

from dataclasses import asdict, replace

from tiltyard.rules.core.edits.riding_edits import Ride
from tiltyard.rules.core.engine.lineup import STANCES, Entrant, Faction, Lineup
from tiltyard.rules.core.engine.questions import WAIVED, Roll
from tiltyard.rules.core.engine.running import among_options, edit_named
from tiltyard.rules.core.engine.table import RecordingTable
from tiltyard.rules.core.schema.amounts import Amount
from tiltyard.rules.core.schema.fields import (
    Among,
    Counts,
    Flag,
    Many,
    Number,
    Pick,
    Record,
    Text,
    build,
    field_of,
    fields_of,
    values_of,
)
from tiltyard.rules.core.space.board import TERRAINS, Board, Bounds
from tiltyard.rules.core.space.footprints import squares_filled
from tiltyard.rules.core.space.squares import FACINGS
from tiltyard.rules.registry import SYSTEMS, system_named

SYSTEM = system_named("steel-age")

WORDS = ("Ash", "Birch", "Cedar", "Doom {0} & <b>", "Elm")
_SPREAD = 3  # how far most numbers stray from their default


def system_of(fight):
    return next(system for system in SYSTEMS if isinstance(fight, system.combat.fight))


def random_value(rng, field, fight=None, subject=""):
    """A plain value that the field allows."""
    match field:
        case Among() if fight:
            return rng.choice(
                [*among_options(system_of(fight).combat, fight, field.source, subject), *[""] * bool(field.blank)]
                or [""]
            )
        case Among():
            return ""
        case Number():
            return _number(rng, field)
        case Flag():
            return field.default != (rng.random() < 0.3)
        case Pick():
            return rng.choice(list(field.options))
        case Record():
            return None if field.blank and rng.random() < 0.2 else random_values(rng, field.record)
        case Many():
            members = (random_value(rng, field.item, fight, subject) for _ in range(rng.choice((0, 1, 1, 2))))
            return [member for member in members if member is not None]
        case Counts():
            return {rng.choice(WORDS): rng.randint(0, 2)}
        case Amount():
            return rng.choice(("", "", "0", "2", "5", "1d6+1", "1d4+1d6"))
        case Text() if type(field) is not Text:  # it has a grammar of its own, so any of its words will do
            return " ".join(rng.choices(field.default.split() or WORDS[:3], k=rng.randint(1, 8)))
    return rng.choice(WORDS) if isinstance(field.default, str) else None


def random_values(rng, record, share=0.6, fight=None, subject=""):
    """Some of a record's values. Its name, if it has one, is always among them."""
    chosen = [field for field in fields_of(record) if field.name == "name" or rng.random() < share]
    return {field.name: random_value(rng, field, fight, subject) for field in chosen}


def _number(rng, field):
    if field.blank and rng.random() < 0.5:
        return None
    if rng.random() < 0.02:
        return rng.choice((field.low, field.high))
    step = 5 if field.unit in ("′", "%") else field.step
    middle = field.low + _SPREAD * step if field.default in (None, field.high) else field.default
    value = round(middle + step * rng.randint(-_SPREAD, _SPREAD), field.places)
    return field.clean(min(field.high, max(field.low, value)))


def random_entrant(rng, id, side, system=SYSTEM):
    stats, loadout = random_values(rng, system.catalog.creature), random_values(rng, system.catalog.loadout, 0.8)
    chosen = [field for field in system.combat.combatant.status_fields() if rng.random() < 0.12]
    now = {field.name: random_value(rng, field) for field in chosen}
    return Entrant(id, id.capitalize(), side, stats, loadout, now, facing=rng.choice(list(FACINGS)))


def random_lineup(rng, mapped=None, most=7, system=SYSTEM):
    """Two or three sides. `mapped` is True or False, or None for either."""
    sides = ["red", "blue", "green"][: rng.choice((2, 2, 3))]
    entrants = [
        random_entrant(rng, f"fighter {number}", sides[number] if number < 2 else rng.choice(sides), system)
        for number in range(rng.randint(2, most))
    ]
    for entrant in entrants[2:]:
        if rng.random() < 0.15:
            entrant.reserve, entrant.arrives = True, rng.choice((None, 2, 3))
    lineup = Lineup([_faction(rng, side, entrants, system) for side in sides], entrants)
    lineup.sides[-1].stances = {"red": rng.choice(list(STANCES))} if len(sides) > 2 else {}
    lineup.rules = random_values(rng, system.catalog.house_rules)
    lineup.scene = random_values(rng, system.catalog.scene, 0.4)
    if system.catalog.grid and (rng.random() < 0.7 if mapped is None else mapped):
        lineup.board = _board(rng, entrants)
    _mount_someone(rng, entrants, system)
    for entrant in entrants if lineup.board else ():
        if "patrol" in entrant.now:
            entrant.now["patrol"] = [[rng.randint(0, 6), rng.randint(0, 4)] for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.3 and (lineup.board or not system.catalog.grid):
        present = [entrant.id for entrant in entrants if not entrant.reserve]
        lineup.zones = [random_values(rng, system.catalog.zone) | _extent(rng, lineup.board, present)]
    return lineup


def _mount_someone(rng, entrants, system):
    rider, mount = sorted(rng.sample(entrants, 2), key=lambda each: each.stats.get("size", 1))
    is_fit = not any(
        each.reserve or each.now.keys() & {"health", "dead", "stabilized", "fate"} for each in (rider, mount)
    )
    if Ride in system.combat.edits and rider.side == mount.side and is_fit:
        rider.rides = mount.id


def _faction(rng, side, entrants, system):
    values = {field.name: random_value(rng, field) for field in system.combat.side.status_fields()}
    leader = rng.choice(["", *(entrant.id for entrant in entrants if entrant.side == side)])
    return Faction(side, side.capitalize(), values, leader)


def _board(rng, entrants):
    width, height = rng.randint(4, 9), max(rng.randint(3, 6), len(entrants) // 2)
    squares = [(x, y) for x in range(width) for y in range(height)]
    rng.shuffle(squares)
    for entrant in entrants:
        entrant.at = squares.pop()
    for entrant in entrants:  # a large body keeps as much of its size as there is room for
        while (size := entrant.stats.get("size", 1)) > 1 and not {*squares_filled(entrant.at, size)[1:]} <= {*squares}:
            entrant.stats["size"] -= 1
        squares = [square for square in squares if square not in squares_filled(entrant.at, size)]
    board = Board(Bounds(0, 0, width, height) if rng.random() < 0.8 else None)
    if rng.random() < 0.4:
        for feet in rng.sample((-10, 5, 10, 20), 2):
            board.paint_height(feet, squares_filled((rng.randrange(width), rng.randrange(height)), rng.randint(1, 3)))
    for square in rng.sample(squares, min(len(squares), rng.choice((0, 0, 1, 2)))):
        board = board.with_light(square, rng.choice((5, 10, 20)))
    for terrain in TERRAINS:
        board.paint(terrain, [square for square in squares if rng.random() < 0.1])
    return board


def random_choice(rng, choice):
    """A legal answer: the advice, a square to move to, or any open option with its form filled in."""
    luck = rng.random()
    if luck < 0.35 and not choice.by_chance:
        return choice.advice()
    if luck < 0.5 and (destinations := choice.destinations()):
        return rng.choice(list(destinations.values())).answer
    if luck > 0.95 and (stunt := _random_stunt(rng, choice)) and not choice.problem(stunt):
        return stunt
    options = [option for option in choice.options() if not option.problem]
    group = rng.choice(options).group if luck < 0.7 else rng.choice(sorted({each.group for each in options}))
    option = rng.choice([each for each in options if each.group == group])
    fields = [field_of(choice.answers, name) for name in option.form]
    filled = replace(option.answer, **{field.name: field.clean(random_value(rng, field)) for field in fields})
    if adjustments := [each for each in choice.adjustments(filled) if not each.problem]:
        for each in rng.choices(adjustments, k=rng.randint(0, 2)):
            filled = replace(filled, **each.changes)
    if option.aimed and rng.random() < 0.5:
        filled = replace(filled, at=(rng.randint(0, 6), rng.randint(0, 4)))
    return next(each for each in (filled, option.answer, choice.default()) if not choice.problem(each))


def _random_stunt(rng, choice):
    system = next(each for each in SYSTEMS if choice.answers in each.combat.choices.values())
    record = system.combat.checks.record
    targets = ["", *(option.target for option in choice.options())]
    return choice.with_stunt(build(record, random_values(rng, record)), rng.choice(targets))


def random_answer(rng, question):
    if not isinstance(question, Roll):
        return values_of(random_choice(rng, question))
    if question.waiver and rng.random() < 0.05:
        return WAIVED
    # Flat rather than bell-shaped, so that wide margins are common.
    return rng.choice(question.die.sums)


class RandomTable(RecordingTable):
    def __init__(self, rng):
        super().__init__()
        self.rng = rng

    def roll(self, title, rolls, ahead=None):
        for roll in rolls:
            roll.dice = random_answer(self.rng, roll)

    def choose_all(self, title, choices):
        return [random_choice(self.rng, choice) for choice in choices]


def random_edit(rng, fight):
    system = system_of(fight)
    kind = rng.choice([*system.combat.edits, *[edit_named(system.combat, "change")] * 5])
    who = rng.choice(fight.order or [""])
    values = {field.name: random_value(rng, field, fight, who) for field in fields_of(kind)}
    if "who" in values and kind.key not in ("call-up", "schedule") and rng.random() < 0.9:
        values["who"] = who
    return build(kind, values | _undeclared(rng, fight, kind.key, who))


def _random_line(rng):
    x, y = rng.randint(0, 6), rng.randint(0, 4)
    return [x, y, x + rng.randint(-2, 2), y + rng.choice((-2, -0.5, 1, 3))]


def _extent(rng, board, ids):
    """Where a zone is: on some squares, or without a map on some combatants."""
    if board is None:
        return {"squares": [], "caught": [who for who in ids if rng.random() < 0.3]}
    return {"squares": [[rng.randint(0, 3), rng.randint(0, 2)] for _ in range(rng.randint(1, 6))], "caught": []}


def _undeclared(rng, fight, key, who):
    """The values of an edit that its declarations cannot supply."""
    system = system_of(fight)
    square = rng.choice(([rng.randint(0, 6), rng.randint(0, 4)], None))
    match key:
        case "change":
            return {"values": random_values(rng, system.combat.combatant, 0.1, fight, who)}
        case "change-side":
            return {"values": random_values(rng, system.combat.side)}
        case "setting":
            return {
                "scene": random_values(rng, system.catalog.scene),
                "rules": random_values(rng, system.catalog.house_rules, 0.2),
            }
        case "reinforce":
            newcomer = random_entrant(rng, f"newcomer {fight.enlisted}", rng.choice(list(fight.sides)), system)
            return {"entrants": [asdict(replace(newcomer, at=square))]}
        case "place" | "light":
            return {"at": square}
        case "draw-wall":
            return {"line": _random_line(rng)}
        case "erase-walls":
            return {"lines": [list(wall[:4]) for wall in fight.board.walls[:1]] if fight.board else []}
        case "paint" | "paint-height" | "paint-scenery":
            return {"squares": [square] if square else []}
        case "add-zone":
            return _extent(rng, fight.board, fight.order)
        case "change-zone":
            return {
                "values": random_values(rng, system.catalog.zone, 0.2, fight) | _extent(rng, fight.board, fight.order)
            }
        case "roll-dice":
            return {"dice": rng.choice(("3d6+2", "d20"))}
        case "move-gear":
            pieces = system.combat.gear.pieces(fight.combatants[who]) if who else []
            names = [(who, each.name) for each in pieces] + [("", each.piece.name) for each in fight.ground]
            return dict(zip(("who", "item"), rng.choice(names or [("", "")]), strict=True))
        case "add-gear":
            return {"gear": random_values(rng, system.catalog.loadout, 0.3), "at": square}
        case "walk":
            return {"to": square}
        case "duty":
            return {"at": square}
        case "orders":
            return {"goal": square}
    return {}
