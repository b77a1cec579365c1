"""Preparing fights: `Encounters` builds them, `Adventures` orders them, and `Lineups` hands them to the rules."""

from tiltyard.services.encounter.adventures import Adventures
from tiltyard.services.encounter.encounters import ARRIVES, COUNT, Encounters
from tiltyard.services.encounter.individuals import IndividualMaker, Variety
from tiltyard.services.encounter.lineups import Lineups, Prepared
from tiltyard.services.encounter.plans import HEIGHT, MAP_HEIGHT, MAP_WIDTH
from tiltyard.services.library.documents import FOES, PARTY, Adventure, Plan, Row
