"""What goes on paper, as words and numbers. Start at `compose`; `tiltyard.ui.printing` sets the result in type."""

from tiltyard.services.printing.contents import Card, Fact, Marker, Muster, Printout, Sheet, Tally, Track
from tiltyard.services.printing.printouts import compose

__all__ = ["Card", "Fact", "Marker", "Muster", "Printout", "Sheet", "Tally", "Track", "compose"]
