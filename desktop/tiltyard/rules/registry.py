"""The games that Tiltyard runs. The first is the default."""

from typing import Any

from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.system import System
from tiltyard.rules.steel_age.system import SteelAge

AnySystem = System[Any, Any]

SYSTEMS: tuple[AnySystem, ...] = (SteelAge(),)
DEFAULT_SYSTEM = SYSTEMS[0]


def system_named(key: object) -> AnySystem:
    for system in SYSTEMS:
        if system.key == key:
            return system
    raise FieldError(unknown("system", key, [system.key for system in SYSTEMS]))
