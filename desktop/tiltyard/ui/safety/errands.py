"""What can be done to a closed library, each with the notice that says what was done."""

from pathlib import Path

from tiltyard.services.library.backups import Backup, backups_in
from tiltyard.services.progress import Progress
from tiltyard.services.recovery import restoring
from tiltyard.services.recovery.pictures import clear_out_pictures
from tiltyard.services.recovery.repair import repair
from tiltyard.ui.safety.errand import Errand
from tiltyard.ui.safety.wording import describe_pictures, describe_reason, describe_time, some_of


def switching(folder: Path) -> Errand:
    return Errand(folder, "Opening the library", lambda _: _where(folder))


def restoring_backup(folder: Path, backup: Backup) -> Errand:
    def work(progress: Progress) -> str:
        kept = restoring.restore(folder, backup.path, progress)
        return f"The library is back as it was {describe_time(backup.made)}.{_kept('What it replaced', kept)}"

    return Errand(folder, "Restoring the backup", work)


def keeping_rescued(rescued: Backup, elsewhere: bool) -> Errand:
    folder = rescued.path.parent.parent

    def work(progress: Progress) -> str:
        kept = _kept("The other file", restoring.restore(folder, rescued.path, progress))
        return f"The library is as you had it open.{kept}{f' {_where(folder)}' * elsewhere}"

    return Errand(folder, "Putting back what you had open", work)


def keeping_file(folder: Path) -> Errand:
    def work(progress: Progress) -> str:
        restoring.settle(folder)
        return "This is the file that was in the folder. What you had open is kept as the “Rescued” backup."

    return Errand(folder, "Opening the library", work)


def repairing(folder: Path) -> Errand:
    def work(progress: Progress) -> str:
        done = repair(folder, progress)
        fates = {
            "Taken from the latest backup that had it": done.from_backups,
            "In no backup, so what could not be read was reset": done.reset,
            "In no backup, so removed": done.removed,
        }
        told = "".join(f" {fate}: {some_of(parts)}." for fate, parts in fates.items() if parts)
        return f"The library is repaired.{told}{_kept('The damaged file', done.original)}"

    return Errand(folder, "Repairing the library", work)


def clearing_out(folder: Path) -> Errand:
    def work(progress: Progress) -> str:
        return f"Cleared out {describe_pictures(clear_out_pictures(folder, progress))}."

    return Errand(folder, "Clearing out pictures", work)


def _where(folder: Path) -> str:
    return f"This is the library in {folder}."


def _kept(what: str, path: Path | None) -> str:
    if path is None:
        return ""
    backup = next((each for each in backups_in(path.parent.parent) if each.path == path), None)
    where = f"as the “{describe_reason(backup)}” backup" if backup else f"in the library's “{path.parent.name}” folder"
    return f" {what} is kept {where}."
