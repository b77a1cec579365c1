"""The offers of a turn that concern what someone carries: items to use, where to aim them, and gear to move."""

from collections.abc import Iterator
from dataclasses import replace

from tiltyard.rules.core.engine.gear import in_words
from tiltyard.rules.core.engine.questions import Option
from tiltyard.rules.core.schema.fields import field_of, values_of
from tiltyard.rules.steel_age.catalog.gear import Item, Spell
from tiltyard.rules.steel_age.play import aiming, handling, items
from tiltyard.rules.steel_age.play.answers import Action
from tiltyard.rules.steel_age.play.equipment import GEAR
from tiltyard.rules.steel_age.play.state import Battle, Fighter
from tiltyard.rules.steel_age.tactics.supplies import best_aim

Offers = Iterator[Option[Action]]

_NEAREST = 8  # of those on whom a thing could be used, or to whom it could be handed


def items_to_use(battle: Battle, fighter: Fighter) -> Offers:
    known = list(dict.fromkeys(item.label for item in fighter.loadout.items))
    if fighter.begun and fighter.begun.do == "use-item" and fighter.begun.item not in known:
        yield Option("Use Item", fighter.begun, f"finish with {fighter.begun.item or 'it'}", key="U")
    for name in known:
        option = Option("Use Item", Action(do="use-item", item=name), name, key="U")
        item = items.item_named(fighter, name)
        yield from aims(battle, fighter, item, option) if item else [option]
    yield Option("Use Item", Action(do="use-item"), "one that you name", key="U", form=("item", "complex"))


def aims(battle: Battle, user: Fighter, thing: Spell | Item, option: Option[Action]) -> Offers:
    """Yield an option for each on whom a spell or item could be used, the likeliest first, or one for its area."""
    does = field_of(type(thing), "results").show(values_of(thing)["results"])
    option = replace(option, hint=" ".join(filter(None, (does and f"{does}.", getattr(thing, "effect", "")))))
    if thing.area:
        best = best_aim(battle, user, thing, option.answer)
        answer = best[1] if best else option.answer
        yield replace(option, answer=answer, aimed=battle.space.mapped, form=() if battle.space.mapped else ("caught",))
        return
    is_harmful = any(result.is_harmful for result in thing.results)
    present = [each for each in battle.in_order() if not each.dead and each.fate != "escaped"]
    present.sort(key=lambda each: (battle.space.is_hostile(user, each) != is_harmful, _remoteness(battle, user, each)))
    uses = ((each, replace(option.answer, target=each.id)) for each in present)
    for target, answer in [use for use in uses if not aiming.aim_problem(battle, user, thing, use[1])][:_NEAREST]:
        detail = f"{option.detail} on {target.name}" if option.detail else target.name
        yield replace(option, answer=answer, detail=detail, target=target.id)


def _remoteness(battle: Battle, user: Fighter, other: Fighter) -> int:
    return 0 if other is user else battle.space.distance(user, other)


def gear_to_move(battle: Battle, fighter: Fighter) -> Offers:
    """Yield what could be picked up, taken, handed over and dropped, in that order, under one key."""
    near = [each for each in battle.in_order() if each is not fighter and battle.space.can_touch(fighter, each)]
    near = [each for each in near if each.fate != "escaped"][:_NEAREST]
    for piece in {each.piece.name: each.piece for each in handling.within_reach(battle, fighter)}.values():
        yield _gear(f"Pick up {in_words(piece)}", Action(do="pick-up", item=piece.name))
    for owner in (each for each in near if not each.standing):
        for piece in GEAR.pieces(owner):
            yield _gear(
                f"Take {in_words(piece)} from {owner.name}", Action(do="take", item=piece.name, target=owner.id)
            )
    own = {piece.name: piece for piece in GEAR.pieces(fighter)}
    for friend in (each for each in near if not (each.dead or battle.space.is_hostile(fighter, each))):
        for name in own:
            yield _gear(f"Hand {name} to {friend.name}", Action(do="hand-over", item=name, target=friend.id, count=1))
    for name, piece in own.items():
        yield _gear(f"Drop {in_words(piece)}", Action(do="drop", item=name), "Dropping is free.")


def _gear(detail: str, action: Action, hint: str = "It takes the action.") -> Option[Action]:
    return Option("Gear", action, detail, hint, key="V")
