"""A blow against armor: recoil, cutting, springing, denting and blunt force."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf, sqrt

from tiltyard.rules.aquila.catalog.gear import MAIL, MILD_STEEL, PLATE, Weapon
from tiltyard.rules.aquila.catalog.house_rules import HouseRules
from tiltyard.rules.aquila.catalog.modes import SMASH, THRUST
from tiltyard.rules.aquila.play.body import Location, Ply
from tiltyard.rules.core.display.diagrams import EnergyShare
from tiltyard.rules.core.engine.terms import Terms

_SPRING = 50  # J for each mm² of give × thickness
_DENT = 0.06  # J for each MPa × mm²
_DENT_JOULES = 10  # past the threshold, for each further mm of dent
_FALLING = 0.15
_LEANING = 0.5  # on a dagger that is sought into someone pinned


@dataclass(slots=True)
class Impact:
    """A blow on its way in. Whatever it meets takes some of the joules that are `left`, and records it."""

    mode: str  # becomes SMASH once it fails to cut
    left: float
    deepest: float = inf  # mm that the weapon can go into flesh
    spent: list[tuple[str, float, str, bool]] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)  # what the blow did, each with it as the subject
    failure_clauses: int = 0  # how many clauses it took to say that it failed to cut
    dents: dict[str, int] = field(default_factory=dict)  # new depths in mm
    pressed: int = 0  # mm by which a dent presses into the flesh

    def spend(self, label: str, joules: float, note: str = "", in_body: bool = False) -> None:
        joules = min(joules, self.left)
        self.left -= joules
        if joules > 0:
            self.spent.append((label, joules, note, in_body))

    def shares(self) -> list[EnergyShare]:
        """Return where the energy went, in whole joules that are rounded so that they still add up."""
        shares, so_far = [], 0.0
        for label, joules, note, in_body in self.spent:
            shares.append(EnergyShare(label, round(so_far + joules) - round(so_far), note, in_body))
            so_far += joules
        return shares


def energy(
    weapon: Weapon, mode: str, strength: int, force: int = 100, falling: bool = False, sought: bool = False
) -> Terms:
    """Return a blow's energy, with each factor as the joules that it adds. `force` is a percentage."""
    joules = float(getattr(weapon, mode))
    terms = {f"{weapon.name or 'Weapon'} {mode}": round(joules)}
    factors = {
        "Strength": strength / 10,
        "Weapon's mass": sqrt(weapon.grams / weapon.standard_mass),
        "Swing": force / 100,
        "vom Tag": 1 + _FALLING * falling,
        "Weight behind it": 1 + _LEANING * (sought and not weapon.measure and not weapon.natural),
    }
    for name, factor in factors.items():
        if added := round(joules * factor) - round(joules):
            terms[name] = added
        joules *= factor
    return terms


def hole(rules: HouseRules, mode: str) -> int:
    return rules.point_hole if mode == THRUST else rules.edge_hole


def cut_cost(rules: HouseRules, ply: Ply, weapon: Weapon, mode: str) -> float:
    return ply.material.resistance * hole(rules, mode) * ply.mm * _soft_edge_factor(ply, weapon)


def give(rules: HouseRules, ply: Ply) -> float:
    """Return how many mm a layer bends and still springs back: its strain at yield over the length that bends."""
    length = rules.plate_bends if ply.build == PLATE else rules.mail_bends if ply.build == MAIL else 0
    return ply.material.strength / (ply.material.stiffness * 1000) * length


def through_armor(
    rules: HouseRules, weapon: Weapon, mode: str, joules: float, at: Location, dents: Mapping[str, int], gap: bool
) -> Impact:
    """Return what is left of a blow when it reaches the skin."""
    impact = Impact(mode, joules, weapon.deepest or inf)
    impact.spend("Recoil", joules * (100 - at.part.lands) / 100, "the body gives with the blow")
    if gap:
        impact.clauses.append("finds a gap")
    for ply in at.plies:
        if gap and not ply.seamless:
            continue
        if impact.mode != SMASH and impact.left > (cost := cut_cost(rules, ply, weapon, mode)):
            impact.spend(f"Cutting the {ply.name}", cost, "cut through")
            impact.clauses.append(f"{'pierces' if mode == THRUST else 'shears'} the {ply.name}")
        else:
            _strike_bluntly(rules, impact, weapon, at, ply, dents.get(at.dent_key(ply), 0))
    return impact


def _soft_edge_factor(ply: Ply, weapon: Weapon) -> float:
    edge = max(1, (weapon.material or MILD_STEEL).hardness)
    return max(1.0, ply.material.hardness / edge) ** 2


def _strike_bluntly(rules: HouseRules, impact: Impact, weapon: Weapon, at: Location, ply: Ply, dent: int) -> None:
    named = f"the {ply.name}" if impact.mode == SMASH else "it"
    if impact.mode != SMASH:
        rolls = _soft_edge_factor(ply, weapon) > 1
        fails = "fails to pierce" if impact.mode == THRUST else "fails to cut"
        impact.clauses.append(f"{'is blunted on' if rolls else fails} the {ply.name}")
        impact.mode, impact.failure_clauses = SMASH, len(impact.clauses)
    impact.spend(f"Sprung back by the {ply.name}", give(rules, ply) * ply.mm * _SPRING, "it bends, and springs back")
    if ply.build == PLATE:
        excess, was_sound = impact.left - _DENT * ply.material.strength * ply.mm**2, not dent
        if excess > 0:
            depth = min(999, 1 + int(excess / _DENT_JOULES))
            if depth > dent:
                impact.clauses.append(f"{'deepens the dent in' if dent else 'dents'} {named}")
                dent = impact.dents[at.dent_key(ply)] = depth
        impact.pressed = max(impact.pressed, dent)
        passes: float = rules.dented_passes if dent else rules.plate_passes
        if dent and was_sound and rules.dent_absorbs:  # only what is left after denting it meets dented plate
            passes = rules.plate_passes + (passes - rules.plate_passes) * excess / impact.left
        verb, note = "Spread", f"dented {dent} mm deep" if dent else "still sound"
    else:
        passes = getattr(rules, f"{ply.build}_passes")
        verb, note = "Spread" if ply.build == MAIL else "Soaked up", "not cut"
    impact.spend(f"{verb} by the {ply.name}", impact.left * (100 - passes) / 100, note)
