"""Who faces whom. A fighter has one opponent at a time, and anyone left over waits."""

from tiltyard.rules.clash_styles.play.state import Battle, Fighter, Pair
from tiltyard.rules.core.engine.decisions import Someone
from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.engine.table import Table


def join(battle: Battle, one: Fighter, other: Fighter, position: int = 0) -> None:
    """`position` is the first one's."""
    for fighter, foe in ((one, other), (other, one)):
        if (left := battle.combatants.get(fighter.opponent)) and left is not foe and left.opponent == fighter.id:
            left.opponent, left.position = "", 0
        fighter.opponent = foe.id
    place(battle, one, other, position)


def place(battle: Battle, one: Fighter, other: Fighter, position: int) -> None:
    one.position = battle.rules.on_track(position)
    other.position = -one.position


def unpaired(battle: Battle) -> list[Fighter]:
    return [each for each in battle.in_order() if each.standing and not battle.opponent_of(each)]


def matched(battle: Battle, free: list[Fighter], wishes: dict[str, str]) -> list[Pair]:
    """Wishes are met first, as far as they can be. Then each in order takes the first enemy who is still free."""
    left, pairs = {each.id: each for each in free}, []
    for by_wish in (True, False):
        for one in free:
            wanted = [wishes.get(one.id, "")] if by_wish else left
            other = next((left[who] for who in wanted if who in left and battle.can_clash(one, left[who])), None)
            if other and one.id in left:
                pairs.append((left.pop(one.id), left.pop(other.id)))
    return pairs


def pair_at_the_start(battle: Battle) -> None:
    """A Position that was set on either of a pair stands."""
    free = [each for each in battle.in_order() if each.standing]
    wishes = {each.id: each.opponent for each in free}
    for fighter in battle.in_order():
        fighter.opponent = ""
    for one, other in matched(battle, free, wishes):
        join(battle, one, other, one.position or -other.position)


class NextOpponent(Choice[Someone]):
    answers = Someone

    def __init__(self, fighter: Fighter, foes: list[Fighter], suggested: Fighter) -> None:
        super().__init__(fighter.id, "opponent")
        self._foes, self._suggested = foes, suggested

    def options(self) -> list[Option[Someone]]:
        return [Option("Face", Someone(foe.id), foe.name, key="F", target=foe.id) for foe in self._foes]

    def problem(self, answer: Someone) -> str:
        return "" if any(foe.id == answer.target for foe in self._foes) else f"“{answer.target}” is not a free enemy"

    def default(self) -> Someone:
        return Someone(self._suggested.id)


def pair_off(battle: Battle, table: Table) -> None:
    """Only a player is asked whom they take on. If two want the same enemy, the earlier in the order has them."""
    free = unpaired(battle)
    choices = [
        NextOpponent(fighter, [foe for foe in free if battle.can_clash(fighter, foe)], suggested)
        for pair in matched(battle, free, {})
        for fighter, suggested in (pair, pair[::-1])
        if fighter.player or table.volunteers(fighter.id, "opponent")
    ]
    answers = table.choose_all("Opponents", choices)
    wishes = {choice.who: answer.target for choice, answer in zip(choices, answers, strict=True)}
    for one, other in matched(battle, free, wishes):
        join(battle, one, other)
        table.tell("paired", one, other)
