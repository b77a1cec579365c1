"""What importing a pack would do, and the GM's choices about it. Nothing here writes."""

from collections.abc import Hashable

from tiltyard.services.library import Library
from tiltyard.services.progress import Progress, counted, ignore_progress
from tiltyard.services.sharing.matching import BOTH, THEIRS, Comparison, Item, Matcher
from tiltyard.services.sharing.pack import Pack


class Preview:
    """What an import would do, as `items`. Each choice redoes them: keeping both of a weapon affects its bearers.

    Until told otherwise it keeps both, which loses nothing and gives the sender's fight. With `update_same_ids`, the
    command line's rule, it takes theirs where the id is the same.
    """

    def __init__(
        self, library: Library, pack: Pack, *, update_same_ids: bool = False, progress: Progress = ignore_progress
    ) -> None:
        self.library, self.pack = library, pack
        self.items: dict[str, Item] = {}
        self._for_all = {True: BOTH, False: THEIRS if update_same_ids else BOTH}  # by `Item.by_name`
        self._chosen: dict[str, str] = {}
        self.refresh(progress)

    def choose(self, ids: list[str], choice: str) -> None:
        self._chosen |= dict.fromkeys(ids, choice)
        self._match()

    def choose_for_all(self, choice: str) -> None:
        self._for_all, self._chosen = dict.fromkeys(self._for_all, choice), {}
        self._match()

    def refresh(self, progress: Progress = ignore_progress) -> None:
        """Compare with the library as it is now."""
        self._found: dict[Hashable, Comparison] = {}
        self._match(progress)

    def _match(self, progress: Progress = ignore_progress) -> None:
        matcher = Matcher(self.library, self.pack, self._choice, self._found)
        for entry in counted(list(self.pack.entries.values()), "Comparing", progress):
            matcher.match_entry(entry)
        for fight in counted(self.pack.fights, "Comparing", progress, 1):
            matcher.match_fight(fight)
        self.items = matcher.items

    def count(self, status: str) -> int:
        return sum(item.status == status for item in self.items.values())

    def _choice(self, item: Item) -> str:
        choice = self._chosen.get(item.id, self._for_all[item.by_name])
        return choice if choice in item.choices else BOTH
