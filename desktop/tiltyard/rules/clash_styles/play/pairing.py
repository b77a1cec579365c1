"""Who faces whom. A fighter has one opponent at a time, and anyone left over helps a friend or waits."""

from tiltyard.rules.clash_styles.play.state import Battle, Fighter, Pair, both_ways
from tiltyard.rules.core.engine.conduct import ward_of
from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.rules.core.engine.questions import Choice, Option, Someone
from tiltyard.rules.core.engine.table import Table


def pair_up(battle: Battle, one: Fighter, other: Fighter, position: int = 0) -> None:
    """Make two fighters a pair, parting each from any other. `position` is the first one's."""
    for fighter, foe in both_ways([(one, other)]):
        if (left := battle.combatants.get(fighter.opponent)) and left is not foe and left.opponent == fighter.id:
            left.opponent, left.position = "", 0
        fighter.opponent = foe.id
    set_position(battle, one, other, position)


def set_position(battle: Battle, one: Fighter, other: Fighter, position: int) -> None:
    one.position = battle.rules.on_track(position)
    other.position = -one.position


def unpaired(battle: Battle) -> list[Fighter]:
    return [each for each in battle.in_order() if each.standing and not battle.opponent_of(each)]


def helpers(battle: Battle) -> dict[Fighter, list[Fighter]]:
    """Return who helps each fighter. One with no opponent goes to their ward, or else to the friend in most need."""
    found: dict[Fighter, list[Fighter]] = {}
    idle = [each for each in unpaired(battle) if not (each.unaware or each.hidden)] if battle.rules.helping else []
    pairs = both_ways(battle.pairs()) if idle else []
    for helper in idle:
        friends = [
            friend
            for friend, foe in pairs
            if battle.stance(helper.side, friend.side) == ALLIED and battle.can_clash(helper, foe)
            if len(found.get(friend, ())) < battle.rules.most_helpers
        ]
        needs = [(each.id != helper.protects, len(found.get(each, ())), each.position) for each in friends]
        if friends:
            found.setdefault(friends[needs.index(min(needs))], []).append(helper)
    return found


def match_pairs(battle: Battle, free: list[Fighter], preferences: dict[str, str]) -> list[Pair]:
    """Pair the free by their preferences where possible. Then each in order takes the first enemy who is left.

    Whoever is protected comes last, so that they fight only if there are enemies enough.
    """
    wards = [ward_of(battle, each) for each in battle.in_order() if each.protects]
    free = sorted(free, key=lambda each: each in wards)
    left, pairs = {each.id: each for each in free}, []
    for by_preference in (True, False):
        for one in free:
            wanted = [preferences.get(one.id, "")] if by_preference else left
            other = next((left[who] for who in wanted if who in left and battle.can_clash(one, left[who])), None)
            if other and one.id in left:
                pairs.append((left.pop(one.id), left.pop(other.id)))
    return pairs


def pair_at_the_start(battle: Battle) -> None:
    """Make a new fight's pairs, keeping a Position that was set on either of the two."""
    free = [each for each in battle.in_order() if each.standing]
    preferences = {each.id: each.opponent for each in free}
    for fighter in battle.in_order():
        fighter.opponent = ""
    for one, other in match_pairs(battle, free, preferences):
        pair_up(battle, one, other, one.position or -other.position)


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
    """Pair those who are free. Only a player is asked, and of two who want one enemy the earlier has them."""
    free = unpaired(battle)
    choices = [
        NextOpponent(fighter, [foe for foe in free if battle.can_clash(fighter, foe)], suggested)
        for fighter, suggested in both_ways(match_pairs(battle, free, {}))
        if fighter.player or table.volunteers(fighter.id, "opponent")
    ]
    answers = table.choose_all("Opponents", choices)
    preferences = {choice.who: answer.target for choice, answer in zip(choices, answers, strict=True)}
    for one, other in match_pairs(battle, free, preferences):
        pair_up(battle, one, other)
        table.tell("paired", one, other)
