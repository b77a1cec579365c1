from datetime import datetime, timedelta
from pathlib import Path

from tiltyard.store.backups import Backup
from tiltyard.store.rotation import FEWEST, MOST_BYTES, MOST_OF_A_REASON, worth_keeping

START = datetime(2026, 1, 2, 19)


def evenings(weeks, size=1, kept=()):
    """Simulate four hours of play a week, with the rotation run after each backup."""
    kept = list(kept)
    for week in range(weeks):
        for minutes in range(0, 240, 5):
            made = START + timedelta(weeks=week, minutes=minutes)
            kept = worth_keeping([Backup(Path(str(made)), made, "automatic", size), *kept])
    return kept


def test_a_year_of_play_keeps_minutes_hours_weeks_and_months():
    kept = evenings(52)
    ages = [kept[0].made - each.made for each in kept]
    assert ages[:6] == [timedelta(minutes=n) for n in range(0, 30, 5)]
    assert {timedelta(hours=2), timedelta(weeks=1), timedelta(weeks=6)} <= set(ages)
    assert ages[-1] > timedelta(days=120)
    assert len(kept) < 30


def test_automatic_backups_never_push_out_the_last_ones_made_before_an_import():
    imports = [Backup(Path(str(n)), START - timedelta(minutes=n), "before-import", 1) for n in range(1, 10)]
    assert [each for each in evenings(30, kept=imports) if each in imports] == imports[:MOST_OF_A_REASON]


def test_a_huge_library_keeps_fewer_but_still_has_old_ones():
    kept = evenings(8, MOST_BYTES)
    assert len(kept) == FEWEST
    assert kept[0].made == START + timedelta(weeks=7, minutes=235)
    assert kept[0].made - kept[-1].made > timedelta(weeks=3)
