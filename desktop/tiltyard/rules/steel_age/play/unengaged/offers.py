"""The actions of a turn as the GM is offered them, with the reason against any that is not open."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from tiltyard.rules.core.engine.improvising.checks import name_of
from tiltyard.rules.core.engine.improvising.items import known_item
from tiltyard.rules.core.engine.questions import Option
from tiltyard.rules.core.schema.fields import signed
from tiltyard.rules.core.space import aiming
from tiltyard.rules.core.space.pathfinding.positions import gates_beside
from tiltyard.rules.core.space.squares import FACING_NAMES, facing_toward
from tiltyard.rules.core.wording import join_names
from tiltyard.rules.steel_age.catalog.gear import UNARMED, Item, Spell, Weapon
from tiltyard.rules.steel_age.play import equipment, totals
from tiltyard.rules.steel_age.play.answers import ACTIONS, BANDS, Action
from tiltyard.rules.steel_age.play.movement import as_action, pace
from tiltyard.rules.steel_age.play.ranged import shot_defense, stray_margin
from tiltyard.rules.steel_age.play.sight import blind_to
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.play.unengaged import actions, items, spells, supply_offers
from tiltyard.rules.steel_age.play.unengaged.missiles import is_spent
from tiltyard.rules.steel_age.play.unengaged.stabilize import under_way

Offers = Iterator[Option[Action]]

_NEAREST = 8  # on a map, anyone farther is reached by clicking a square
_IN_AN_OVERVIEW = 20  # the nearest enemies, who are enough to show what a shot would be like


def options(battle: Battle, fighter: Fighter, is_overview: bool = False) -> list[Option[Action]]:
    """Return every action on offer. An overview has one way to Close in, which is a search, and fewer shots."""
    enemies = battle.space.nearest_enemies(fighter)
    offered = (
        *_moves(battle, fighter, enemies, 1 if is_overview else None),
        *_missiles(battle, fighter, enemies, is_overview),
        *_swaps(battle, fighter),
        *_stances(battle, fighter),
        *_spells(battle, fighter, enemies),
        *_care(battle, fighter),
        *_rides(battle, fighter),
        *supply_offers.items_to_use(battle, fighter),
        *supply_offers.gear_to_move(battle, fighter),
        Option("Pass", Action(), key="P"),
    )
    refusals = ((each, "" if each.problem else _refusal(battle, fighter, each)) for each in offered)
    return [replace(each, problem=refusal) if refusal else each for each, refusal in refusals]


def _refusal(battle: Battle, fighter: Fighter, option: Option[Action]) -> str:
    """Return why an option is not open. Without a map, the GM can bring a target into range by naming a band."""
    answer = replace(option.answer, band=next(iter(BANDS))) if "band" in option.form else option.answer
    return actions.problem(battle, fighter, answer)


def _moves(battle: Battle, fighter: Fighter, enemies: list[Fighter], most: int | None) -> Offers:
    space, feet = battle.space, pace(battle, fighter)
    form = ("face", "turns") if space.mapped else ("rear",)
    found = (
        (enemy, move)
        for enemy in (enemies[:_NEAREST] if space.mapped else enemies)
        if (move := space.approach(fighter, enemy, feet) or space.advance(fighter, enemy, feet))
    )
    moves = list(islice(found, most))
    for enemy, move in moves:
        yield Option("Close in", as_action(move), enemy.name, key="C", target=enemy.id, form=form)
    if not moves:
        yield Option("Close in", Action(do="move"), problem=f"{fighter.name} can get no nearer to an enemy", key="C")
    away = as_action(space.retreat(fighter, feet, bool(fighter.nerve)))
    yield Option("Fall back", away, hint="Move away from the enemy.", key="F", form=form if space.mapped else ())
    for beyond in space.doors_beside(fighter):
        way = FACING_NAMES[facing_toward(fighter.square, beyond)]
        hint = "It takes the action. A click on the door opens it for nothing."
        yield Option("Open a door", Action(do="open-door", path=(beyond,)), way, hint, key="O")
    for beyond in gates_beside(space, fighter):
        way, hint = FACING_NAMES[facing_toward(fighter.square, beyond)], "It takes two actions in a row."
        yield Option(ACTIONS["raise"], Action(do="raise", path=(beyond,)), way, hint, key="Y")


def _missiles(battle: Battle, fighter: Fighter, enemies: list[Fighter], is_overview: bool) -> Offers:
    if fighter.missile is None:
        return

    def targets(do: str, form: tuple[str, ...] = ()) -> list[Fighter]:
        """Return everyone or, for an overview, the nearest and the first of the rest at whom it can be done."""
        if not is_overview:
            return enemies
        rest = ((each, Option("", Action(do=do, target=each.id), form=form)) for each in enemies[_IN_AN_OVERVIEW:])
        allowed = (each for each, option in rest if not _refusal(battle, fighter, option))
        return [*enemies[:_IN_AN_OVERVIEW], *islice(allowed, 1)]

    form = ("repeat",) if battle.space.mapped else ("band", "repeat")
    for enemy in targets("release", form):
        hint = _shot_hint(battle, fighter, enemy, fighter.missile)
        yield Option("Release", Action(do="release", target=enemy.id), enemy.name, hint, "", "R", enemy.id, form)
    for enemy in targets("aim"):
        hint = "The next shot at them counts as one range band nearer."
        yield Option("Aim", Action(do="aim", target=enemy.id), enemy.name, hint, key="A", target=enemy.id)


def _shot_hint(battle: Battle, shooter: Fighter, target: Fighter, missile: Weapon | Spell) -> str:
    attack = signed(totals.shot_roll(battle, shooter, target, missile).total)
    defense = f"a flat {totals.FLAT_DEFENSE}" if target.unaware else signed(shot_defense(battle, shooter, target).total)
    hint = f"{battle.space.distance(shooter, target)}′ away: {attack} against {defense}."
    if allies := battle.space.allies_beside(target, of=shooter):
        hint += f" A miss by more than {stray_margin(len(allies))} strikes {' or '.join(each.name for each in allies)}."
    if blind_to(battle, shooter, target):
        hint += " Unseen: only on your word that they know where to aim."
    return hint


def _swaps(battle: Battle, fighter: Fighter) -> Offers:
    if missile := fighter.missile:
        needless = "" if fighter.loading else f"the {missile.name} is ready"
        empty = f"{fighter.name} has none left" if is_spent(battle, fighter, missile) else ""
        yield Option("Ready", Action(do="ready"), missile.name, problem=empty or needless, key="E")
    for weapon in dict.fromkeys((*equipment.carried(fighter), UNARMED)):
        if weapon != fighter.weapon and (weapon != fighter.missile or weapon.melee):
            yield Option("Ready", Action(do="ready", weapon=weapon.name), f"swap to {weapon.name}", key="E")


def _stances(battle: Battle, fighter: Fighter) -> Offers:
    yield Option("Brace", Action(do="brace"), hint="+1 to their first roll in this round's Melee.", key="B")
    again = f"{fighter.name} has already Waited in this phase" if fighter.this_round.waited else ""
    yield Option("Wait", Action(do="wait"), hint="Act last in this phase, if still unengaged.", problem=again, key="W")
    steps = (route.path for route in battle.space.routes(fighter, pace(battle, fighter)).values())
    nearby = (Action(do="take-cover", path=path) for path in steps if len(path) <= 1)
    cover = next((each for each in nearby if not actions.problem(battle, fighter, each)), None)
    hint = "Adds to their defense against shots until they move." + ("" if cover else " Say what cover there is.")
    yield Option("Take Cover", cover or Action(do="take-cover", cover="partial"), hint=hint, key="T", form=("cover",))
    posture = "stand" if fighter.prone else "prone"
    yield Option(ACTIONS[posture], Action(do=posture), key="G")


def _spells(battle: Battle, caster: Fighter, enemies: list[Fighter]) -> Offers:
    spell = spells.being_cast(caster)
    if spell is None:
        for known in caster.stats.spells:
            yield Option("Cast", Action(do="cast-begin", spell=known.name), known.name, known.effect, key="S")
        form = ("spell", "attribute", "cm", "lethality", "sustained")
        yield Option("Cast", Action(do="cast-begin"), "a spell that you describe", key="S", form=form)
    elif spell.area or (spell.results and not spell.is_attack):
        yield from supply_offers.aims(
            battle, caster, spell, Option("Complete spell", Action(do="cast-complete"), key="S")
        )
    elif spell.is_attack:
        band = () if battle.space.mapped else ("band",)
        for enemy in enemies:
            hint, action = _shot_hint(battle, caster, enemy, spell), Action(do="cast-complete", target=enemy.id)
            yield Option("Complete spell", action, enemy.name, hint, "", "S", enemy.id, band)
    else:
        yield Option("Complete spell", Action(do="cast-complete"), hint=spell.effect, key="S", form=("cm",))


def _care(battle: Battle, healer: Fighter) -> Offers:
    if (begun := under_way(battle, healer)) and begun.do == "stabilize-begin":
        hint = "CM 8 in good conditions, 10 in poor ones, 12 or more in the worst. 2 more without a kit."
        yield Option("Finish Stabilize", Action(do="stabilize-finish"), hint=hint, key="H", form=("cm",))
        return
    for patient in battle.in_order():
        if patient.bleeding:
            action = Action(do="stabilize-begin", target=patient.id)
            yield Option("Stabilize", action, patient.name, "Takes this action and the next.", "", "H", patient.id)


def _rides(battle: Battle, fighter: Fighter) -> Offers:
    """Offer Mount, Dismount, Lift and Set down, but only where they can be done."""
    offered = [
        Option("Dismount", Action(do="dismount"), hint="They get down on the nearest free square.", key="M"),
        Option("Set down", Action(do="set-down"), hint="It is free: they still have their turn.", key="L"),
    ]
    for other in battle.space.beside(fighter) if battle.space.mapped else battle.in_order():
        if other.own_size > fighter.own_size:
            hint = "They move at its pace, and count as 5′ higher in a Clash."
            offered.append(Option("Mount", Action(do="mount", target=other.id), other.name, hint, "", "M", other.id))
    for other in (each for each in battle.in_order() if not each.health and battle.space.is_allied(fighter, each)):
        hint = "They move at half pace, and set them down when Engaged."
        offered.append(Option("Lift", Action(do="lift", target=other.id), other.name, hint, "", "L", other.id))
    return (each for each in offered if not actions.problem(battle, fighter, each.answer))


def use_in(fighter: Fighter, action: Action) -> tuple[Spell | Item, Action] | None:
    """Return the spell that an action completes or the item that it uses, and the action with its aim filled in."""
    if action.do == "cast-complete" and (spell := spells.being_cast(fighter)):
        return spell, spells.completion(fighter, action)
    item = known_item(fighter, action.item) if action.do == "use-item" else None
    return (item, items.aimed_use(fighter, action)) if item else None


def describe(battle: Battle, fighter: Fighter, action: Action) -> str:
    if action.do != "move":
        use = use_in(fighter, action)
        caught = aiming.caught(battle.space, fighter, *use) if use and use[0].area else None
        whom = (
            battle.name_of(action.target)
            if caught is None
            else f"catches {join_names([each.name for each in caught]) or 'nobody'}"
        )
        what = name_of(action.stunt) if action.stunt else action.weapon or action.item or action.spell
        things = ", ".join(filter(None, (what, whom)))
        return f"{ACTIONS[action.do]}: {things}" if things else ACTIONS[action.do]
    if not battle.space.mapped:
        return f"Engage {battle.name_of(action.target)}" if action.target else "Move away"
    if not action.path:
        return f"Turn to face {FACING_NAMES[action.face or fighter.facing].lower()}"
    met, rears = battle.space.contacts(fighter, action.path[-1])
    names = [each.name + (" from the rear" if each in rears else "") for each in met]
    return f"Move and Engage {join_names(names)}" if met else "Move"
