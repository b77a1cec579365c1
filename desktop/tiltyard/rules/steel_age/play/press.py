"""The Momentum Press: every attack is rolled, then they are resolved from the highest down."""

from functools import partial
from operator import attrgetter

from tiltyard.rules.core.engine.decisions import Decide, Decision
from tiltyard.rules.core.engine.questions import WAIVED, Option, Roll
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play import totals
from tiltyard.rules.steel_age.play.damage import Rolls, melee_damage, resolve_damage
from tiltyard.rules.steel_age.play.momentum import lose_momentum, review
from tiltyard.rules.steel_age.play.restraint import is_only_holding, restrain
from tiltyard.rules.steel_age.play.sight import blind_to
from tiltyard.rules.steel_age.play.state import Battle, Fighter

_TOTAL = attrgetter("total")


def roll_attacks(battle: Battle, table: Table) -> None:
    combatants, rolls = battle.combatants, []
    for fighter in battle.roster:
        if fighter.momentum and not (fighter.holding and is_only_holding(fighter)):
            roll = totals.attack_roll(battle, fighter, combatants[fighter.momentum], table.listens)
            roll.waiver = "Don't Press"
            rolls.append(roll)
    table.roll("Press attacks", rolls)

    made = []
    for roll in rolls:
        attacker = combatants[roll.who]
        if roll.dice == WAIVED:
            table.tell("press-declined", attacker, combatants[roll.vs])
        else:
            if roll.terms:
                totals.spend(attacker, roll)
            attacker.this_round.attack = roll
            made.append(roll)
    made.reverse()  # the last queued comes first, and a stable sort leaves tied totals in Opening Order
    made.sort(key=_TOTAL)
    for roll in made:
        battle.tasks.append(("press", roll.who))


def press(battle: Battle, table: Table, who: str) -> None:
    attacker = battle.combatants[who]
    attack = attacker.this_round.attack
    assert attack is not None
    if attacker.momentum != attack.vs:
        table.tell("press-cancelled", attacker, None, attack)
        return
    defender = battle.combatants[attack.vs]
    if defender.unaware:
        _ambush(battle, table, attacker, defender, attack)
        return

    defense = totals.defense_roll(battle, defender, attacker, True, table.listens)
    ahead = None
    if table.listens:
        defense.goal, ahead = f"against {attack.total}", partial(_later_defenses, battle, defender)
    table.roll("Defenses", (defense,), ahead)
    if defense.terms:
        totals.spend(defender, defense)
    lead = attack.total - defense.total

    if lead < 0:
        _repulse(battle, table, attacker, defender, attack, defense)
    elif attacker.this_round.intent == "restrain":
        _overbear(battle, table, attacker, defender, lead, attack, defense)
    elif lead > 0 or blind_to(battle, defender, attacker):
        _hit(battle, table, attacker, defender, attack.dice - defense.dice, (attack, defense))
    else:
        table.tell("press-tied", attacker, defender, attack, defense)


def _ambush(battle: Battle, table: Table, attacker: Fighter, defender: Fighter, attack: Roll) -> None:
    """The Unaware roll no defense: the Press succeeds against a flat 4."""
    if attacker.this_round.intent == "restrain":
        _overbear(battle, table, attacker, defender, attack.total - totals.FLAT_DEFENSE, attack)
        defender.unaware = False
    else:
        table.tell("caught-unaware", attacker, defender)
        _hit(battle, table, attacker, defender, attack.dice - totals.FLAT_DEFENSE, (attack,))


def _hit(battle: Battle, table: Table, attacker: Fighter, defender: Fighter, margin: int, rolls: Rolls) -> None:
    defender.this_round.pressed_upon = True
    if battle.rules.knockdown and margin >= battle.rules.knockdown_margin and not defender.immune("prone"):
        table.tell("knockdown-open", attacker, defender, *rolls, margin=margin)
        battle.then(knockdown, attacker.id, defender.id, margin)
    else:
        resolve_damage(battle, table, attacker, defender, melee_damage(battle, attacker, defender, margin), rolls)
    if defender.momentum:
        lose_momentum(battle, table, defender)


def _repulse(battle: Battle, table: Table, attacker: Fighter, defender: Fighter, attack: Roll, defense: Roll) -> None:
    attacker.momentum = ""
    if table.listens:
        table.tell("press-repulsed", attacker, defender, attack, defense)
    if attacker.stats.committed:
        table.tell("overreach", attacker)
        damage = melee_damage(battle, defender, attacker, max(0, defense.dice - attack.dice))
        resolve_damage(battle, table, defender, attacker, damage)


def _overbear(battle: Battle, table: Table, attacker: Fighter, defender: Fighter, lead: int, *rolls: Roll) -> None:
    if lead >= battle.rules.restraint_margin:
        table.tell("restrained", attacker, defender, *rolls, margin=lead)
        restrain(battle, table, [attacker], defender)
    else:
        attacker.momentum = ""
        table.tell("restraint-failed", attacker, defender, *rolls, margin=lead, needed=battle.rules.restraint_margin)


def _later_defenses(battle: Battle, first: Fighter) -> list[Roll]:
    """Those that the remaining Presses would ask for as things stand."""
    defenses, defended = [], {first}
    for task in reversed(battle.tasks):
        attacker = battle.combatants[str(task[1])] if task[0] == press.__name__ else None
        if attacker and (attack := attacker.this_round.attack) and attacker.momentum == attack.vs:
            defender = battle.combatants[attack.vs]
            if defender in defended or not defender.unaware:
                defenses.append(totals.defense_roll(battle, defender, attacker, first=defender not in defended))
                defenses[-1].goal = f"against {attack.total}"
            defended.add(defender)
    return defenses


class Knockdown(Decide):
    grave = True
    prefilled = False

    def __init__(self, attacker: Fighter, defender: Fighter, loss: int) -> None:
        super().__init__(attacker.id, "knockdown")
        self.vs, self.loss = defender.id, loss

    def options(self) -> list[Option[Decision]]:
        return [
            Option("Deal damage", Decision("damage"), hint=f"They lose {self.loss} Health.", key="D"),
            Option("Knock down", Decision("knockdown"), hint="They fall Prone, and lose no Health.", key="K"),
        ]

    def advice(self) -> Decision:
        return Decision("damage" if self.loss else "knockdown")


def knockdown(battle: Battle, table: Table, who: str, vs: str, margin: int) -> None:
    attacker, defender = battle.combatants[who], battle.combatants[vs]
    if not defender.standing:
        return
    damage = melee_damage(battle, attacker, defender, margin)
    loss = min(defender.health, max(0, damage.total - totals.resilience(battle, defender, attacker).total))
    if table.choose("Knockdown", Knockdown(attacker, defender, loss)).do == "damage":
        resolve_damage(battle, table, attacker, defender, damage)
        return
    defender.this_round.hits += 1
    defender.prone, defender.unaware = True, False
    table.tell("knocked-down", attacker, defender)
    review(battle, table, (defender,))
