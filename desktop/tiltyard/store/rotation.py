"""Which backups to keep: many recent ones, and fewer the older they are."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from tiltyard.store.backups import Backup, backups_in
from tiltyard.store.pictures import PictureFolder

AUTOMATIC = "automatic"
# The two sides of a library whose file was changed while it was open. The first has its name until the GM has chosen.
JUST_RESCUED, RESCUED, OUTSIDE_COPY = "just-rescued", "rescued", "outside-copy"

# So many of the latest periods in which a backup was made keep their last one. A month away from the table costs none.
PERIODS = {"%Y-%m-%d %H:%M:%S.%f": 6, "%Y-%m-%d %H": 6, "%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 6}
MOST_OF_A_REASON = 5
MOST_BYTES = 2 * 10**9
FEWEST = 5


def rotate(newest: Backup, pictures: PictureFolder) -> None:
    """Delete the backups that are not worth keeping, and the pictures that only they held.

    `newest` stays even if the clock has been set back. So do both sides of a rescue, which no later backup repeats.
    """
    present = [
        each
        for each in backups_in(newest.path.parent.parent)
        if each.reason not in (JUST_RESCUED, RESCUED, OUTSIDE_COPY)
    ]
    for backup in set(present) - {newest, *worth_keeping(present)}:
        with suppress(OSError):  # it is tried again after the next backup
            backup.path.unlink()
    pictures.keep_only([newest.path, *newest.path.parent.glob("*.sqlite")])  # which has any that the GM renamed


def worth_keeping(backups: Sequence[Backup]) -> list[Backup]:
    """Return the backups to keep. Both lists are newest first."""
    wanted: set[Backup] = set()
    for period, most in PERIODS.items():
        last_of_each: dict[str, Backup] = {}
        for backup in backups:
            last_of_each.setdefault(backup.made.strftime(period), backup)
        wanted.update(list(last_of_each.values())[:most])
    for reason in {each.reason for each in backups} - {AUTOMATIC}:
        wanted.update([each for each in backups if each.reason == reason][:MOST_OF_A_REASON])
    return _within_size([each for each in backups if each in wanted])


def _within_size(backups: list[Backup]) -> list[Backup]:
    """Drop backups until the rest fit. The older of the two nearest in time goes, which keeps the spread."""
    while len(backups) > FEWEST and sum(each.size for each in backups) > MOST_BYTES:
        backups.remove(min(pairwise(backups), key=lambda pair: pair[0].made - pair[1].made)[1])
    return backups
