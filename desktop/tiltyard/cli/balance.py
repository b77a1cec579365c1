"""`tiltyard simulate` and `tiltyard odds`."""

import os
import sys
from pathlib import Path
from random import randrange
from time import perf_counter
from typing import Any

import click

from tiltyard.cli.common import Count, as_json, named_system, print_json, print_table, system_option
from tiltyard.errors import TiltyardError, concerning
from tiltyard.files.scenarios import MOST_ROUNDS
from tiltyard.rules.core.engine.odds import precisely
from tiltyard.rules.core.plurals import so_many
from tiltyard.services.balance import sources, verdict
from tiltyard.services.balance.duels import exact_duel
from tiltyard.services.balance.packs import encounter_file
from tiltyard.services.balance.subjects import Subject
from tiltyard.services.balance.tally import HARMS, Tally, harms_in
from tiltyard.services.balance.trials import Trial
from tiltyard.services.balance.workers import Workers
from tiltyard.services.opening import open_library

RUNS, ROUNDS, JOBS = Count(10_000_000, "fights"), Count(MOST_ROUNDS, "rounds"), Count(10_000, "jobs")
MOST_SEED_DIGITS = 100


@click.command()
@click.argument("what")
@click.option("--runs", type=RUNS, default=2000, metavar="N", help="How many fights.  [default: 2000]")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same result, with any number of jobs.")
@click.option("--jobs", type=JOBS, metavar="J", help="How many cores to use.  [default: all]")
@click.option("--rounds", type=ROUNDS, metavar="N", help="Undecided after so many.  [default: 100]")
@click.option("--reserves", type=ROUNDS, metavar="ROUND", help="When reserves who wait for you come on.")
@click.option("--name", metavar="NAME", help="Which encounter, of a file that holds several.")
@system_option
@as_json
@click.pass_obj
def simulate(
    folder: Path | None, what: str, runs: int, seed: int | None, jobs: int | None, rounds: int | None,
    reserves: int | None, name: str | None, system: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Play a fight many times, and say how it goes.

    WHAT is an encounter's name, an encounter file or a scenario.
    """
    if seed and abs(seed) >= 10**MOST_SEED_DIGITS:
        raise TiltyardError(f"--seed is longer than the limit of {MOST_SEED_DIGITS} digits")
    subject = _subject(folder, what, name, system)
    subject.limit, subject.called_in = rounds or subject.limit, reserves
    with concerning(f"{subject.name} cannot be simulated"):
        trial = subject.trial()
    seed, began = randrange(1_000_000) if seed is None else seed, perf_counter()
    tally = _run(trial, runs, seed, jobs)
    seconds = perf_counter() - began
    if as_json:
        print_json({"runs": runs, "seconds": seconds, "seed": seed} | _values(subject, trial, tally))
    else:
        _print(subject, trial, tally)
        click.echo(f"\n{so_many(runs, 'fight')} in {seconds:.1f} s, with seed {seed}.")


@click.command()
@click.argument("scenario", type=click.Path(path_type=Path))
@as_json
def odds(scenario: Path, as_json: bool) -> None:
    """The exact result of a duel between a scenario's two combatants."""
    subject = sources.scenario_file(scenario)
    with concerning(scenario):
        duel = exact_duel(subject.system, subject.fight)
    wins = {subject.fight.name_of(who): chance for who, chance in duel.wins.items()}
    if as_json:
        print_json({"wins": wins, "undecided": duel.undecided, "rounds": duel.rounds})
        return
    rows = [[f"{name} wins", precisely(chance)] for name, chance in wins.items()]
    rows += [["Undecided", precisely(duel.undecided)]] if duel.undecided else []
    print_table(rows + ([["Rounds, on average", f"{duel.rounds:.3f}"]] if duel.rounds else []))
    click.echo(duel.terms)


def _subject(folder: Path | None, what: str, name: str | None, system: str | None) -> Subject:
    game, path = named_system(system), Path(what)
    if path.suffix.lower() == ".tiltyard":
        return encounter_file(path, name, folder)
    if path.suffix.lower() == ".toml" or os.path.isfile(what):  # noqa: PTH113 (a name may be no legal path)
        return sources.scenario_file(path)
    with open_library(folder, read_only=True) as library:
        return sources.library_encounter(library, game, what)


def _run(trial: Trial, runs: int, seed: int, jobs: int | None) -> Tally:
    progress: Any = click.progressbar(length=runs, label="Fighting", file=sys.stderr, hidden=not sys.stderr.isatty())
    with Workers(jobs, here=True) as workers, progress:
        for tally in workers.simulate(trial, runs, seed):
            progress.update(tally.runs - progress.pos)
    return tally


def _values(subject: Subject, trial: Trial, tally: Tally) -> dict[str, object]:
    return {
        "rounds": tally.rounds,
        "wins": {name: tally.wins(side).value for side, name in trial.sides},
        "undecided": tally.undecided.value,
        "margins": {name: tally.wins(side).margin for side, name in trial.sides},
        "deaths": tally.deaths.value,
        "combatants": {
            member.name: {harm.lower(): tally.harmed(place, harm).value for harm in HARMS} | {"tactics": member.tactics}
            for place, member in enumerate(trial.members)
        },
        "lengths": tally.lengths,
        "round_limit": trial.limit,
        "rounds_played": tally.played,
        "verdict": verdict.verdict(trial, tally),
        "assumptions": subject.assumptions(),
    }


def _print(subject: Subject, trial: Trial, tally: Tally) -> None:
    harms = harms_in(subject.system)
    click.echo(verdict.verdict(trial, tally) + "\n")
    wins = [[f"Victory: {name}", verdict.with_margin(tally.wins(side))] for side, name in trial.sides]
    print_table([*wins, ["Undecided", verdict.estimate(tally.undecided)], ["Length", verdict.length(tally)]])
    click.echo()
    rows = [
        [member.name, *(verdict.estimate(tally.harmed(place, harm)) for harm in harms), member.tactics]
        for place, member in enumerate(trial.members)
    ]
    print_table([["", *harms, "Tactics"], *rows])
    click.echo("\n" + "\n".join(subject.assumptions()))
