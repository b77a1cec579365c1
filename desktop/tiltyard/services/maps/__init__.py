"""Battle maps in the library."""

from tiltyard.services.maps.editing import Maps
from tiltyard.services.maps.importing import import_map
