"""Battle maps in the library."""

from tiltyard.services.maps.editing import Maps
from tiltyard.services.maps.importing import import_map

__all__ = ["Maps", "import_map"]
