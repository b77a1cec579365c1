"""Why a library could not be opened or written."""

from tiltyard.errors import TiltyardError


class StoreError(TiltyardError):
    """The disk or the folder refused."""


class InUseError(StoreError):
    """Another window or command is writing to this library."""


class UnusableError(StoreError):
    """The trouble is with the library's file itself, so a backup can take its place."""


class ForeignError(UnusableError):
    """The file is another program's database."""


class NewerError(UnusableError):
    """A later version of Tiltyard wrote the file."""


class DamagedError(UnusableError):
    """The file cannot be trusted."""


class MissingError(UnusableError):
    """The file is gone, but its backups show that there was one."""
