"""The names of the brushes that paint the ground. A terrain's or a scenery's is its own key."""

ERASER = "eraser"  # clears every layer of terrain
SCENERY_ERASER = "scenery-eraser"
LIGHTER, SNUFFER = "lighter", "snuffer"  # they place and remove lights
_HEIGHT = "height "


def height_brush(feet: int) -> str:
    return f"{_HEIGHT}{feet}"


def feet_of(brush: str | None) -> int | None:
    """Return the height that a brush paints, or None for any other brush."""
    return int(brush.removeprefix(_HEIGHT)) if brush and brush.startswith(_HEIGHT) else None
