"""How someone who is running from the field spends their points."""

from tiltyard.rules.aquila.play import actions, movement
from tiltyard.rules.aquila.play.answers import Action
from tiltyard.rules.aquila.play.state import Battle, Fighter


def retreat(battle: Battle, fighter: Fighter) -> Action | None:
    """Return the next step toward leaving by their own edge, or None if they cannot take one."""
    if fighter.prone or fighter.lamed:
        return None
    if movement.is_at_own_edge(battle, fighter):
        action = Action("leave")
    elif path := movement.path_of_flight(battle, fighter, actions.points_of(battle, fighter)):
        action = Action("move", path=path)
    else:
        return None
    return None if actions.problem(battle, fighter, action) else action
