"""What goes on paper, as words and numbers. Start at `compose`; `tiltyard.ui.printing` sets the result in type."""

from tiltyard.services.printing.contents import (
    CombatantRow,
    EncounterPage,
    Fact,
    Marker,
    Printout,
    SideRows,
    StatCard,
    Track,
)
from tiltyard.services.printing.printouts import compose
