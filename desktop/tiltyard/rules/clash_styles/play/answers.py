"""The record that answers the choice of a style."""

from dataclasses import KW_ONLY, dataclass

from tiltyard.rules.clash_styles.catalog.results import Check
from tiltyard.rules.core.schema.fields import Text, declare
from tiltyard.rules.core.schema.items import Deed, stunt_field

CONCEDE = "concede"


@dataclass(frozen=True, slots=True)
class Declaration(Deed):
    do: str = declare(Text("Decision"))
    _: KW_ONLY
    stunt: Check | None = stunt_field(Check)
