"""Why a library could not be opened or written."""

from tiltyard.errors import TiltyardError


class StoreError(TiltyardError):
    """The disk or the folder refused."""


class InUseError(StoreError):
    """Another window or command is writing to this library."""


class ForeignError(StoreError):
    """The file is another program's database."""


class NewerError(StoreError):
    """A later version of Tiltyard wrote the file."""


class DamagedError(StoreError):
    """The file cannot be trusted."""
