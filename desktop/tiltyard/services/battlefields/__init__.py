"""Battlefields from a seed. Each is an ordinary board, with places for two sides to start."""

from tiltyard.services.battlefields.battlefield import LEADER, LINE, SHOOTER, VISITOR, Battlefield, Deployment
from tiltyard.services.battlefields.grounds import GROUNDS, make_battlefield
