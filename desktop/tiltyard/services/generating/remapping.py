"""A new battlefield for an encounter that already has its combatants."""

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.engine.lineup import ALLIED
from tiltyard.services.battlefields import LEADER, LINE, VISITOR, Deployment, make_battlefield
from tiltyard.services.encounter import PARTY, Encounters, Row
from tiltyard.services.generating.roles import role_of
from tiltyard.services.library import Library


def generate_map(library: Library, id: str, ground: str, seed: int) -> None:
    """Replace an encounter's map and place everyone on the new one, as one undo.

    Patrols and the squares of zones are dropped, since they belong to the old ground.
    """
    encounters = Encounters(library)
    system, size_of = encounters.system(id), encounters.sizes(id)
    if not system.catalog.grid:
        raise TiltyardError(f"{system.name} is played without a map")
    field = make_battlefield(system.catalog, ground, seed)
    deployment = Deployment(field)
    with encounters.editing(id, "Generate a map") as plan:
        ours = next((row.side for row in plan.rows if row.is_place or library.entries.get(row.creature).party), PARTY)
        ours = ours if any(side.id == ours for side in plan.sides) else plan.sides[0].id

        def role(row: Row) -> str:
            if row.side == ours or plan.stance(row.side, ours) == ALLIED:
                return VISITOR
            if plan.side(row.side).leader == row.id:
                return LEADER
            return LINE if row.is_place else role_of(library, library.entries.get(row.creature))

        if plan.board:
            field.board.fogged, field.board.fog_by_sight = plan.board.fogged, plan.board.fog_by_sight
        plan.board, plan.zones = field.board, [zone | {"squares": []} for zone in plan.zones]
        for row in plan.rows:
            row.at, row.auto_facing = None if row.rides else deployment.place(role(row), size_of(row)), True
            row.now.pop("patrol", None)
