"""Declaring actions. Everyone declares at once, on one sheet."""

from collections.abc import Iterator

from tiltyard.rules.core.engine.questions import Choice, Option
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import unknown
from tiltyard.rules.pendragon import tactics
from tiltyard.rules.pendragon.catalog.stats import OPPOSITES
from tiltyard.rules.pendragon.play import arms
from tiltyard.rules.pendragon.play.actions import ATTACKS, DEEDS, OTHER_NAMES, Action, obstacle
from tiltyard.rules.pendragon.play.state import RESOLVE, Battle, Knight

_FOR_RIDERS = ("charge", "control-mount", "mount", "dismount")


class Declaration(Choice[Action]):
    shows_title = True
    answers = Action

    def __init__(self, battle: Battle, knight: Knight, foes: list[Knight]) -> None:
        super().__init__(knight.id, "action")
        self.melee, self.knight = battle, knight
        self.foes = [battle.combatants[knight.held_by]] if knight.held_by else foes

    def options(self) -> list[Option[Action]]:
        offered = (
            do for do, deed in DEEDS.items() if deed.key and (self.knight.loadout.horse or do not in _FOR_RIDERS)
        )
        return [*(option for do in offered for option in self._options_for(do)), *self._single_minded()]

    def problem(self, answer: Action) -> str:
        do, foes = OTHER_NAMES.get(answer.do, answer.do), [foe.id for foe in self.foes]
        if do not in DEEDS:
            return unknown("action", do, DEEDS)
        if why := obstacle(self.melee, self.knight, do):
            return f"“{do}” is not open: {why}"
        if answer.target and answer.target not in foes:
            return f"{self.melee.name_of(answer.target)} is not an enemy whom {self.knight.name} can fight"
        for who in answer.ignore:
            if who not in self.melee.combatants or who == (answer.target or foes[0]):
                return f"{self.knight.name} cannot ignore {self.melee.name_of(who)}: only another foe can be ignored"
        spares = [each.name for each in arms.within_reach(self.knight).values()]
        return unknown("spare weapon", answer.weapon, spares) if answer.weapon not in ("", *spares) else ""

    def describe(self, answer: Action) -> str:
        label = "Attack only" if answer.ignore else DEEDS[OTHER_NAMES.get(answer.do, answer.do)].label
        return ": ".join(filter(None, (label, self.melee.name_of(answer.target) or answer.weapon)))

    def default(self) -> Action:
        return Action("attack" if self.knight.held_by else self.knight.stats.temper or "attack", self.foes[0].id)

    def advice(self) -> Action:
        return tactics.advise(self.melee, self.knight, self.foes)

    def settled(self) -> None:
        return None

    def is_open(self) -> bool:
        return self.knight.turn.new_target or self.advice().do != self.knight.last_do

    def _options_for(self, do: str) -> Iterator[Option[Action]]:
        deed, knight = DEEDS[do], self.knight
        label, key, hint = deed.label, deed.key, deed.hint
        if do in ATTACKS and knight.stats.temper not in ("", do) and not knight.held_by:
            trait = OPPOSITES[knight.stats.temper].capitalize()
            hint = f"{knight.name} is Exalted, and will not." if knight.stats.is_exalted else f"Needs a {trait} roll."
        if why := obstacle(self.melee, knight, do):
            yield Option(label, Action(do), problem=why, key=key)
        elif deed.aimed:
            yield from (Option(label, Action(do, foe.id), foe.name, hint, key=key, target=foe.id) for foe in self.foes)
        elif do == "rearm":
            for name in dict.fromkeys(each.name for each in arms.within_reach(knight).values()):
                yield Option(label, Action(do, weapon=name), name, hint, key=key)
        else:
            yield Option(label, Action(do), hint=hint, key=key)

    def _single_minded(self) -> Iterator[Option[Action]]:
        hint = "No penalty for other opponents, who roll unopposed."
        for foe in self.foes if len(self.foes) > 1 else ():
            others = tuple(each.id for each in self.foes if each is not foe)
            yield Option("Attack only", Action("attack", foe.id, others), foe.name, hint, key="Y", target=foe.id)


def declare_actions(battle: Battle, table: Table) -> None:
    active = battle.active()
    foes = {side: battle.foes_of(member) for side, member in {each.side: each for each in active}.items()}
    choices = [Declaration(battle, each, foes[each.side]) for each in active if foes[each.side]]
    for choice, action in zip(choices, table.choose_all("Declare actions", choices), strict=True):
        knight, do = choice.knight, OTHER_NAMES.get(action.do, action.do)
        knight.turn.do = knight.last_do = do
        knight.turn.ignore, knight.turn.weapon = action.ignore, action.weapon
        if action.target or DEEDS[do].aimed or not knight.target:
            knight.target = action.target or choice.foes[0].id
        if DEEDS[do].aimed:
            knight.hidden = False
            if do != "attack":
                table.tell("declares-at", knight, battle.combatants[knight.target], action=DEEDS[do].label)
        else:
            table.tell("declares", knight, action=DEEDS[do].label)
    battle.phase = RESOLVE
