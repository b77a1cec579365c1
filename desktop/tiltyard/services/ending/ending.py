"""The end of a fight: the GM's choices, what follows from them, and writing it all to the library as one undo."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.capabilities import HasDelayedHarm
from tiltyard.rules.core.edits.fates import FATES
from tiltyard.rules.core.engine.fight import BaseFight, Combatant, Dropped, Piece
from tiltyard.rules.core.engine.improvising.gear import in_words
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Values, values_of
from tiltyard.rules.core.schema.items import item_counts
from tiltyard.rules.core.wording import join_names
from tiltyard.services.ending.loot import Lot, find_loot
from tiltyard.services.ending.pending import Pending, find_pending
from tiltyard.services.ending.receipt import Receipt
from tiltyard.services.ending.tally import Tally, gains, tally_of
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.services.library.checks import LONGEST_NAME
from tiltyard.services.library.documents import Plan, plan_of
from tiltyard.services.party.linking import linked
from tiltyard.services.party.member import Member, lasting_state
from tiltyard.services.party.stash import STASH, Stash
from tiltyard.services.progress import Progress, ignore_progress

LEFT, EVENLY = "", "evenly"  # beside STASH and the members, where loot and coin can go
KEPT_TAG = "recurring"


@dataclass
class Choices:
    """What the GM has decided. Those in a fight are named by their ids in it."""

    fields: list[str]  # of `Catalog.lasting`
    carriers: list[str]  # those who take them, and their gear, home
    shares: dict[str, str] = field(default_factory=dict)  # by lot: a member, STASH or LEFT
    coin: str = STASH  # or a member, EVENLY or LEFT
    outcomes: dict[str, str] = field(default_factory=dict)  # by what is pending
    kept: dict[str, str] = field(default_factory=dict)  # the name of each foe who is to return


@dataclass
class _Outcome:
    fight: BaseFight  # a copy, with the choices made in it
    stashed: list[Piece]
    gained: dict[str, Tally]  # by carrier


class Ending:
    """A fight about to end. Change `choices`, read `gear_changes`, and then `finish`."""

    def __init__(self, library: Library, session: Session, progress: Progress = ignore_progress) -> None:
        self._library, self._session, self._system = library, session, session.system
        self._fight, self._combat, self._key = session.fight, session.combat, _receipt_key(session)
        self._receipt = receipt = msgspec.convert(library.settings.get(self._key, {}), Receipt)
        self._gains, everyone = gains(session, cache(self._carries_state), progress)
        self.carriers = self._find_carriers(everyone)
        present = [each for each in self.carriers.values() if each.id in self._fight.combatants]
        party = [each for each in present if library.entries.get(self._creature(each.id)).party]
        self.members = {each.id: each for each in party if self._pose(each) != "dead"}  # who can be given loot
        self.keepable = [each for each in self._fight.in_order() if self._can_be_kept(each)]
        encounter = library.entries.find(session.heading.encounter)
        plan = plan_of(encounter) if encounter else Plan()
        self.coin = plan.coin
        treasure = library.entries.copies(self._system.catalog.loadout, plan.treasure)
        self.lots = find_loot(self._combat, self._fight, treasure, {each.id for each in party}) if party else []
        self._has_field = any(each.standing for each in party)
        self._has_won = self._has_field and not any(foe.willing for each in party for foe in self._fight.foes_of(each))
        self.choices = Choices(list(self._system.catalog.lasting), list(self.carriers))
        self.choices.coin = receipt.coin if receipt.paid else STASH if self._has_won else LEFT
        self._suggest_shares()
        self._entries_kept = {who: id for who, id in receipt.kept.items() if library.entries.find_active(id)}
        for who in receipt.kept.keys() - self._entries_kept:  # deleted since, with all that they had
            receipt.gained.pop(who, None)
        self.choices.kept = {
            each.id: library.entries.name_of(self._entries_kept[each.id])
            for each in self.keepable
            if each.id in self._entries_kept
        }

    @property
    def label(self) -> str:
        """The name of the library's undo step."""
        return f"Carry home from {self._session.heading.name}"

    def pending(self) -> list[Pending]:
        """Return what is unsettled for the players, the named NPCs and the foes who are to be kept."""
        minded = self.carriers.keys() | self.choices.kept.keys()
        everyone = (each for each in self._fight.in_order() if each.player or each.id in minded)
        return find_pending(self._combat, self._fight, everyone)

    def suggested_name(self, foe: Combatant) -> str:
        """Return a name to keep a foe under, which no other creature has."""
        entries, name = self._library.entries, foe.name[: LONGEST_NAME - 20]
        is_taken = entries.named(self._system, CREATURES, name)
        return entries.free_name(self._system, CREATURES, f"{name} (returning)") if is_taken else name

    def gear_changes(self) -> list[str]:
        """Say what each carrier gains or no longer has, and what goes into the stash."""
        outcome, losses, lines = self._outcome(), [], []
        coin = {who: [f"{amount:,} coin"] for who, amount in self._payments().items() if amount}
        for who, carrier in self.carriers.items():
            changes, name = outcome.gained.get(who, Tally()).changes(), carrier.name
            gained = [_counted(*each) for each in changes if each[1] > 0 or (each[1] == 0 and each[2] > 0)]
            gained += coin.get(self._creature(who), [])
            lost = [_counted(replace(piece, left=None), -copies, 0) for piece, copies, _ in changes if copies < 0]
            lines += [f"{name} gains {join_names(gained)}."] * bool(gained)
            losses += [f"{name} no longer has {join_names(lost)}."] * bool(lost)
        stashed = [in_words(piece) for piece in outcome.stashed] + coin.get(STASH, [])
        return losses + lines + [f"The stash gains {join_names(stashed)}."] * bool(stashed)

    def finish(self) -> None:
        """End the fight and write all that goes home, or raise a TiltyardError and write nothing."""
        write = self._prepare()
        write()

    def refusal(self) -> str:
        """Return why the fight cannot end with these choices, or "" if it can."""
        try:
            self._prepare()
        except TiltyardError as error:
            return str(error)
        return ""

    def _prepare(self) -> Callable[[], None]:
        """Check the choices against the library, and return what writes them."""
        for each in self.pending():
            if self.choices.outcomes.get(each.id) not in each.outcomes:
                raise TiltyardError(f"{each.text} Say what comes of it, or play on.")
        outcome, stash = self._outcome(), Stash(self._library, self._system)
        returning = self.choices.kept | self._entries_kept
        foes = {who: each for who, each in outcome.fight.combatants.items() if who in returning}
        receipt = Receipt(
            self.choices.shares, self.choices.coin,
            outcome.gained | {who: tally_of(self._combat.gear, foe) for who, foe in foes.items()},
            msgspec.json.decode(msgspec.json.encode(outcome.stashed), type=list[Piece]), self._payments(),
            dict(self._entries_kept),
        )  # fmt: skip
        contents, holders = stash.read(), self._holders()
        held = {who: tally_of(self._combat.gear, member.combatant) for who, member in holders.items()}
        names = self.choices.kept | {who: member.entry.name for who, member in holders.items()}
        changes = receipt.settle_gear(self._receipt, contents, held, names)
        receipt.settle_coin(self._receipt, contents)

        def write() -> None:
            with self._library.edit(self.label):
                for who in filter(changes.__contains__, holders):
                    contents.gear += self._carry_home(outcome.fight, who, holders[who], changes[who])
                for who, name in self.choices.kept.items():
                    if who in self._entries_kept:
                        self._library.entries.rename(self._entries_kept[who], name)
                    else:
                        receipt.kept[who] = self._keep(outcome.fight, foes[who], name)
                stash.write(contents, self.label)
                self._library.settings.set(self._key, receipt, self.label)
                self._session.set_finished(True)

        return write

    def _holders(self) -> dict[str, Member]:
        """Return the creatures whose gear may change: the carriers, and the foes whom an earlier ending kept."""
        kept = {
            who: Member(self._library, id) for who, id in self._entries_kept.items() if who in self._fight.combatants
        }
        sources = ((who, each.source) for who, each in self.carriers.items() if each.source)
        return kept | {who: Member(self._library, source.creature, source.loadout) for who, source in sources}

    def _carries_state(self, creature: str) -> bool:
        entry = self._library.entries.find_active(creature)
        return entry is not None and entry.carries_state

    def _find_carriers(self, everyone: dict[str, Combatant]) -> dict[str, Combatant]:
        """Return the Party and the named NPCs. A creature that is in the fight twice over is neither."""
        here = self._fight.combatants
        sourced = [(each.source.creature, each) for each in everyone.values() if each.source]
        present = {id for id, each in sourced if each.id in here}
        sourced = [(id, each) for id, each in sourced if each.id in here or id not in present]
        alone = {id for id, count in Counter(id for id, _ in sourced).items() if count == 1}
        return {each.id: here.get(each.id, each) for id, each in sourced if id in alone}

    def _creature(self, who: str) -> str:
        source = self.carriers[who].source
        return source.creature if source else ""

    def _pose(self, combatant: Combatant) -> str:
        return self._combat.card(self._fight, combatant).pose

    def _can_be_kept(self, each: Combatant) -> bool:
        return bool(each.fate) and not each.player and each.id not in self.carriers and self._pose(each) != "dead"

    def _suggest_shares(self) -> None:
        """Give each member back what they have lost, if any of them stands, and stash the treasure of a win."""
        lacking = Counter({
            (who, piece.name): -copies
            for who in self.members for piece, copies, _ in self._gains[who].changes() if copies < 0
        })  # fmt: skip
        for lot in self.lots:
            is_own = lot.owner in self.members
            to = (
                STASH
                if (lot.is_treasure and self._has_won) or (lot.dropped and lot.owner in self._party_dead())
                else LEFT
            )
            if is_own or (claimant := next((who for who in self.members if lacking[who, lot.piece.name] > 0), "")):
                to = lot.owner if is_own else claimant
                lacking[to, lot.piece.name] -= 1
                if self._combat.gear.is_taken(self.members[to], lot.piece.slot):
                    to = STASH
            earlier = self._receipt.shares.get(lot.id)
            is_earlier_valid = earlier in (LEFT, STASH, *self.members)
            self.choices.shares[lot.id] = str(earlier) if is_earlier_valid else to if self._has_field else LEFT

    def _party_dead(self) -> set[str]:
        return {who for who, each in self.carriers.items() if each.player and who not in self.members}

    def _outcome(self) -> _Outcome:
        fight, gear, choices = self._fight.clone(), self._combat.gear, self.choices
        for each in self.pending():
            if changes := each.outcomes.get(choices.outcomes.get(each.id, "")):
                self._combat.amend(fight, fight.combatants[each.who], msgspec.to_builtins(changes))
        taken = [(self._take(fight, lot), to) for lot in self.lots if (to := choices.shares[lot.id]) != LEFT]
        fight.ground = tuple[Dropped, ...]()  # from here on, only what the shares push out
        stashed = []
        for piece, to in taken:
            if to in choices.carriers and not gear.problem_giving(fight.combatants[to], piece):
                gear.give(fight, fight.combatants[to], piece)
            else:
                stashed.append(piece)
        gained = {who: self._gains[who] for who in choices.carriers}
        for who in gained.keys() & fight.combatants.keys():
            gained[who] = tally_of(gear, fight.combatants[who]) - tally_of(gear, self.carriers[who]) + gained[who]
        return _Outcome(fight, stashed + [each.piece for each in fight.ground], gained)

    def _take(self, fight: BaseFight, lot: Lot) -> Piece:
        """Return a lot's piece, taken from its owner if they still have it."""
        if lot.owner and not lot.dropped:
            return self._combat.gear.take(fight.combatants[lot.owner], lot.piece.name)
        return lot.piece

    def _payments(self) -> dict[str, int]:
        """Return the coin that goes to each creature and to the stash, which takes what will not divide."""
        to = self.choices.coin if self.coin else LEFT
        takers = [self._creature(who) for who in self.members if to in (EVENLY, who)]
        each = self.coin // len(takers) if takers else 0
        return {} if to == LEFT else dict.fromkeys(takers, each) | {STASH: self.coin - each * len(takers)}

    def _final_values(self, fight: BaseFight, combatant: Combatant) -> Values:
        delayed = self._combat.state_at_end(fight, combatant) if isinstance(self._combat, HasDelayedHarm) else {}
        return values_of(combatant) | delayed

    def _carry_home(self, fight: BaseFight, who: str, member: Member, gained: Tally) -> list[Piece]:
        """Write someone's gear and state to their creature, and return the gear that they have no room for."""
        is_ticked = member.entry.carries_state and (who in self.choices.carriers or who in self.choices.kept)
        combatant, counted, spare = fight.combatants.get(who) if is_ticked else None, self._combat.gear.counted, []
        fields = self.choices.fields if who in self.carriers else list(self._system.catalog.lasting)
        for piece, copies, left in gained.changes():
            spare += member.adjust(piece, copies, left if counted.get(piece.slot) in fields else max(0, left))
        if combatant and "uses" in fields:
            traits = (combatant.uses.keys() & member.combatant.uses) - item_counts(combatant.loadout.items).keys()
            member.combatant.uses |= {name: combatant.uses[name] for name in traits}
        member.save()
        if combatant:
            state = lasting_state(self._system, self._final_values(fight, combatant))
            body = set(fields) - set(counted.values())
            self._library.creatures.rest(member.entry.id, body)
            self._library.creatures.carry({member.entry.id: {key: state[key] for key in state if key in body}})
        return spare

    def _keep(self, fight: BaseFight, foe: Any, name: str) -> str:
        """Add a foe to the Bestiary as they now are, and return their id."""
        library, system, values = self._library, self._system, self._final_values(fight, foe)
        gear = linked(library, system, system.catalog.loadout, values["loadout"])
        stats = linked(library, system, system.catalog.creature, values["stats"])
        notes = f"{FATES[foe.fate]} in {self._session.heading.name}."
        id = library.entries.create(system, CREATURES, name, stats, tags=[KEPT_TAG], notes=notes, loadout=gear).id
        library.entries.set_portrait(id, foe.portrait)
        if base := library.entries.find_active(foe.source and foe.source.creature):
            library.creatures.set_base(id, base.id)
        library.creatures.set_keeps_wounds(id, True)
        library.creatures.update_loadout(id, gear)
        library.creatures.set_state(id, lasting_state(system, values))
        return id


def _receipt_key(session: Session) -> str:
    return f"ending.{session.id}"


def can_undo_ending(library: Library, session: Session) -> bool:
    """Return whether this fight's ending is the library's latest change."""
    latest = library.journal.next_undo
    return session.heading.finished and latest is not None and _receipt_key(session) in latest.settings


def undo_ending(library: Library, session: Session) -> None:
    """Take back all that the ending wrote, and take the fight up again."""
    if not can_undo_ending(library, session):
        raise TiltyardError("the library has changed since the fight ended; undo those changes first")
    library.undo()
    session.set_finished(False)


def _counted(piece: Piece, copies: int, left: int) -> str:
    return in_words(replace(piece, left=copies if piece.left is None else left))
