"""What a game gives the app. Everything outside its own package sees a game only through this class."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tiltyard.rules.core import late
from tiltyard.rules.core.errors import FieldError, IllegalError, unknown
from tiltyard.rules.core.fields import Field, Values, build, fields_of
from tiltyard.rules.core.glossary import Glossary, glossary_of
from tiltyard.rules.core.harm import DEAD, DOWN, UNHURT, WOUNDED
from tiltyard.rules.core.kinds import Boxes, Figure, Kind
from tiltyard.rules.core.lineup import Entrant, Lineup
from tiltyard.rules.core.squares import Square, feet_between

if TYPE_CHECKING:  # the library's window opens without any of these
    from tiltyard.rules.core import log, muster, questions, rounds, wording
    from tiltyard.rules.core.cards import Card, Gloom, Link
    from tiltyard.rules.core.edits import Edit
    from tiltyard.rules.core.exhibits import Diagram, Proof
    from tiltyard.rules.core.fight import AnyFight, Combatant, Side
    from tiltyard.rules.core.log import Line, Phrase, Working
    from tiltyard.rules.core.odds import Duel
    from tiltyard.rules.core.questions import Choice, Roll, Sum
    from tiltyard.rules.core.scenario import Dialect
    from tiltyard.rules.core.table import Event, Table
else:
    log, muster, questions, rounds, wording = (
        late.Module(f"{__package__}.{name}") for name in ("log", "muster", "questions", "rounds", "wording")
    )

F = TypeVar("F", bound="AnyFight")
C = TypeVar("C", bound="Combatant")

CREATURES, HOUSE_RULES = "creatures", "house-rules"


class System(ABC, Generic[F, C]):
    key: ClassVar[str]
    name: ClassVar[str]
    credit: ClassVar[str]

    # What the library keeps. `kinds` includes one kind keyed CREATURES and one keyed HOUSE_RULES.
    kinds: ClassVar[tuple[Kind, ...]]
    loadout: ClassVar[type[Any]]
    scene: ClassVar[type[Any]]

    # How a fight is held and run.
    fight: type[F]
    combatant: type[C]
    side: ClassVar[type[Side]]
    lasting: ClassVar[Mapping[str, str]]  # status fields that can outlast a fight, with their labels
    tracks: ClassVar[Mapping[str, Boxes]] = {}  # those ticked off on paper
    phases: ClassVar[Mapping[str, str]]
    asks: ClassVar[Mapping[str, str]]  # the label of each roll and choice
    choices: ClassVar[Mapping[str, type[Any]]]  # the record that answers each choice; any other ask is a roll
    sums: ClassVar[Mapping[str, str]]  # what a modifier can apply to
    steps: ClassVar[Mapping[str, Callable[..., None]]]
    edits: ClassVar[tuple[type[Edit], ...]]
    phrases: ClassVar[Mapping[str, Phrase]]
    dialect: ClassVar[Dialect]
    grid: ClassVar[str] = ""  # what its maps are ruled in; nothing if it is never played on one
    move_unit: ClassVar[str] = "′"  # follows a `Destination.cost`
    test_bench: ClassVar[type[Any] | None] = None  # the declared record of what `prove` takes, if the game has one
    link_help: ClassVar[str] = ""  # what `relink` does
    lanes: ClassVar[tuple[str, ...]] = ()  # if all stand in a row of lanes: the distances 0, 1, … lanes apart
    upper_hand: ClassVar[str] = "Upper hand"  # what a card's `arrow` is called
    roll_words: ClassVar[tuple[str, str]] = ("roll", "dice")  # what the app does for a `Roll`, and with what
    book: ClassVar[str] = "book"  # what its default rules are called, after "the"
    deadly: ClassVar[bool] = True  # whether anyone can die
    fallen: ClassVar[str] = (  # what a simulation makes of those who are down
        "After a victory, play goes on until the party's fallen are saved or dead. Anyone else who is down when "
        "the fight is decided counts as down, not dead."
    )
    has_duels: ClassVar[bool] = False  # whether `duel` is worked out

    def kind(self, key: str) -> Kind:
        for kind in self.kinds:
            if kind.key == key:
                return kind
        raise FieldError(unknown("kind", key, [kind.key for kind in self.kinds]))

    @property
    def creature(self) -> type[Any]:
        return self.kind(CREATURES).record

    @property
    def house_rules(self) -> type[Any]:
        return self.kind(HOUSE_RULES).record

    @property
    def glossary(self) -> Glossary:
        """What its words mean. The package's `glossary.py` is imported when this is first wanted."""
        return glossary_of(self)

    @property
    def status_fields(self) -> tuple[Field, ...]:
        """What can be said of a combatant besides name, side, stats and loadout: wounds, conditions, who rolls."""
        apart = ("name", "side", "stats", "loadout")
        return tuple(field for field in fields_of(self.combatant) if field.name not in apart)

    @property
    def side_fields(self) -> tuple[Field, ...]:
        return tuple(field for field in fields_of(self.side) if field.name != "name")

    def muster(self, entrant: Entrant) -> C:
        """A combatant ready to fight, or FieldError."""
        return muster.combatant(self, entrant)

    def ruled(self, entrant: Entrant, rules: Values) -> Entrant:
        """The entrant with whatever these house rules change in a stat block."""
        return entrant

    def begin(self, lineup: Lineup) -> F:
        """A fight about to take its first step, or a TiltyardError that says what is wrong with the line-up."""
        return muster.fight(self, lineup)

    def step(self, fight: F, table: Table) -> None:
        """Run the next step. If the table cannot answer yet, it raises, and the fight is as it was."""
        task = fight.tasks.pop()
        try:
            self.steps[str(task[0])](fight, table, *task[1:])
        except BaseException:
            fight.tasks.append(task)
            raise

    def edit_named(self, key: object) -> type[Edit]:
        for edit in self.edits:
            if edit.key == key:
                return edit
        raise FieldError(unknown("edit", key, [edit.key for edit in self.edits]))

    def apply(self, fight: F, edit: Edit, table: Table) -> None:
        """Make a GM's edit. If it is refused the fight may be half changed, so the caller keeps a copy."""
        edit.apply(self, fight, table)
        fight.forget()
        self.tidy(fight, table)

    def among(self, fight: F, source: str, subject: str = "") -> dict[str, str]:
        """The values and labels that an `Among` field can take. `subject` is the combatant whom the form is about."""
        traits = fight.combatants[subject].traits if subject in fight.combatants else ()
        return {
            "combatants": {each.id: each.name for each in fight.in_order() if each.id != subject},
            "reserves": {each.id: each.name for each in fight.reserves},
            "sides": {each.id: each.name for each in fight.sides.values()},
            "sums": dict(self.sums),
            "limited-traits": {trait.name: trait.name for trait in traits if trait.uses},
        }[source]

    def links(self, fight: F) -> list[Link]:
        """What is drawn between combatants where there is no map."""
        return []

    def relink(self, fight: F, one: str, other: str, shift: bool) -> Edit | None:
        """The edit that the GM makes by dragging from one combatant to another, where there is no map."""
        return None

    def to_lane(self, fight: F, who: str, lane: int) -> Edit | None:
        """The edit that the GM makes by dragging a combatant to another of the `lanes`."""
        return None

    def boxes(self, combatant: C, track: str, rules: Values) -> int:
        """How many one of the `tracks` has on paper, under these house rules."""
        return self.tracks[track].count(combatant, build(self.house_rules, rules))

    def dismiss(self, fight: F, combatant: C, table: Table) -> None:
        """They are about to be removed: end whatever they keep up on others."""

    def parting(self, fight: F, combatant: C) -> Values:
        """Their `lasting` values that would differ from the present ones if the fight ended now, in mid-round."""
        return {}

    def gloom(self, fight: F, seen: Iterable[C]) -> Gloom | None:
        """How dark the map is, in a game that has darkness. Only the lights of those who are `seen` may show."""
        return None

    def group_move(self, who: str, goal: Square) -> Edit | None:
        """The edit that sends one of a group toward a square on their next turn, if the game has one."""
        return None

    def measure(self, rules: Values, one: Square, other: Square) -> str:
        """What the ruler says between two squares, under these house rules."""
        return f"{feet_between(one, other)}′"

    def forecast(self, fight: F, choice: Choice[Any], answer: Any) -> str:
        """The exact odds of an answer to a waiting choice, in a short line, or nothing."""
        return ""

    def duel(self, fight: F) -> Duel:
        """The exact result of a fight between two, which is left as it was."""
        raise IllegalError(f"{self.name} has no exact odds; simulate the fight instead")

    def diagram(self, fight: F, combatant: C) -> Diagram | None:
        """Their body and what has been done to it, in a game that follows wounds part by part."""
        return None

    def prove(self, values: Values, rules: Values) -> Proof:
        """Try one blow. `values` are of `test_bench`, with each reference replaced by a copy; `rules` are house rules.

        The editor of any kind that the record refers to can offer the bench, with its own entry in that field.
        """
        raise IllegalError(f"{self.name} has no test bench")

    def harm(self, fight: F, combatant: C) -> int:
        """How they have come out of the fight so far: one of the levels in `harm`."""
        card = self.card(fight, combatant)
        hurt = WOUNDED if card.health * 2 <= card.full_health else UNHURT
        return {"dead": DEAD, "down": DOWN}.get(card.pose, hurt)

    def tactics(self, combatant: C) -> str:
        """How the app plays them, in a few words."""
        return "The game's usual tactics"

    def narrate(self, fight: F, event: Event) -> Line:
        phrase = self.phrases[event.kind]
        words = wording.Wording(fight, phrase, event)
        sums = tuple(self.working(fight, each) for each in event.sums)
        return log.Line(event.kind, words.text, phrase.tone, phrase.halts, words.about, sums, words.aloud())

    def working(self, fight: F, total: Roll | Sum) -> Working:
        if isinstance(total, questions.Sum):
            return log.Working(total.label, dict(total.terms))
        label = f"{fight.name_of(total.who)}, {self.asks[total.ask]}"
        worth, face = total.die.worth(total.dice), total.die.show(total.dice)
        return log.Working(
            label, dict(total.terms), worth, str(total.die), total.key, "" if face == str(worth) else face
        )

    @abstractmethod
    def figures(self, combatant: C, rules: Values) -> list[Figure]:
        """Their derived numbers, under these house rules."""

    def figures_under(self, rules: Values, stats: Values, loadout: Values) -> list[Figure]:
        """A creature's `figures`. References are copies, as in an `Entrant`."""
        return self.figures(self.muster(self.ruled(Entrant("", "", "", stats, loadout), rules)), rules)

    @abstractmethod
    def refresh(self, combatant: C) -> None:
        """Bring what follows from their stats and loadout up to date, after either or their status has changed."""

    def amend(self, fight: F, combatant: C, changes: Values) -> None:
        """Set some of a combatant's declared fields to clean values, or raise IllegalError."""
        for name, value in changes.items():
            setattr(combatant, name, value)
        self.refresh(combatant)

    @abstractmethod
    def open(self, fight: F) -> None:
        """Queue the first step."""

    def welcome(self, fight: F, newcomers: list[C]) -> None:
        """Give those who have just joined their place in the order."""

    @abstractmethod
    def tidy(self, fight: F, table: Table) -> None:
        """After the GM's edit, end whatever can no longer hold."""

    @abstractmethod
    def card(self, fight: F, combatant: C) -> Card: ...

    def still_to_act(self, fight: F) -> list[str]:
        """Whose turns are coming in this phase, as things stand."""
        return [who for who in fight.to_act if fight.combatants[who].standing]

    def warnings(self, fight: F) -> list[str]:
        """What the GM should know before going on."""
        return []

    def takeaways(self, fight: F) -> dict[str, list[str]]:
        """Lines for the summary after the fight, under their headings: experience earned, wounds to tend."""
        return {}

    def ending(self, fight: F) -> str:
        """Why the fight could end now, or nothing."""
        return rounds.ending(fight)

    def willing(self, fight: F) -> list[str]:
        """The sides that still have someone standing and willing to fight, in any order."""
        willing = {each.side for each in fight.combatants.values() if each.standing}
        return [side for side in fight.sides if side in willing]
