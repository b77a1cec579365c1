"""The map that an encounter is fought on, as data."""

from dataclasses import dataclass, field

from tiltyard.rules.core.squares import Square

DIFFICULT, TREACHEROUS, OBSTRUCTED = "difficult", "treacherous", "obstructed"
PARTIAL_COVER, SOLID_COVER, LIT = "partial_cover", "solid_cover", "lit"


@dataclass(frozen=True)
class Terrain:
    label: str
    layer: str  # a square holds one terrain of each layer
    help: str


TERRAINS = {
    DIFFICULT: Terrain("Difficult", "ground", "Mud, rubble or shallows: entering costs double."),
    TREACHEROUS: Terrain("Treacherous", "ground", "Ice or loose rock: costs double, and the hasty may fall."),
    OBSTRUCTED: Terrain("Obstructed", "ground", "A barricade or thicket: nobody enters it or cuts its corner."),
    PARTIAL_COVER: Terrain("Partial cover", "cover", "Tall grass or a fence: some shelter from shots."),
    SOLID_COVER: Terrain("Solid cover", "cover", "A trunk or battlement: good shelter from shots."),
    LIT: Terrain("Lit", "light", "Firelight: whoever stands here can be seen in the dark."),
}


@dataclass(frozen=True)
class Bounds:
    left: int = 0
    top: int = 0
    width: int = 20
    height: int = 14

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] - self.left < self.width and 0 <= square[1] - self.top < self.height


@dataclass
class Board:
    bounds: Bounds | None = field(default_factory=Bounds)  # None: open ground with no edge
    terrain: dict[str, list[Square]] = field(default_factory=dict)

    def holds(self, square: Square) -> bool:
        return self.bounds is None or self.bounds.holds(square)

    def paint(self, terrain: str | None, squares: list[Square]) -> None:
        """Lay `terrain` over whatever else of its layer is there. None clears every layer."""
        painted = set(squares)
        for other in list(self.terrain):
            if terrain is None or TERRAINS[other].layer == TERRAINS[terrain].layer:
                self.terrain[other] = [square for square in self.terrain[other] if square not in painted]
        if terrain is not None:
            self.terrain[terrain] = sorted({*self.terrain.get(terrain, ()), *filter(self.holds, painted)})
        self.terrain = {name: squares for name, squares in self.terrain.items() if squares}
