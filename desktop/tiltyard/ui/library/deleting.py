"""Deleting entries. One that nothing uses goes at once; otherwise the notice bar says who uses it, and asks."""

from collections.abc import Sequence
from functools import partial

from tiltyard.services.library import FATES_OF_VARIANTS, REBASE, Entry
from tiltyard.ui.library.workspace import Workspace, named
from tiltyard.ui.widgets.panels import NOTICE_SECONDS


def delete(workspace: Workspace, ids: Sequence[str]) -> None:
    entries, chosen = workspace.library.entries, set(ids)
    doomed = [entries.get(id) for id in ids]
    users = list({user.id: user for id in ids for user in entries.used_by(id) if user.id not in chosen}.values())
    variants = [user for user in users if user.base in chosen]
    others = [user for user in users if user.base not in chosen]
    verb = "is" if len(doomed) == 1 else "are"
    used = f"{named(doomed)} {verb} used by {named(others)}, which will do without until restored. " if others else ""
    if variants:
        fates = {
            fate: text
            for fate, text in FATES_OF_VARIANTS.items()
            if fate != REBASE or any(each.base for each in doomed)
        }
        offers = [(text, partial(_delete, workspace, doomed, fate)) for fate, text in fates.items()]
        workspace.notices.ask(f"{used}What becomes of the variants of {named(doomed)}: {named(variants)}?", *offers)
    elif others:
        workspace.notices.ask(used.strip(), ("Delete anyway", partial(_delete, workspace, doomed, None)))
    else:
        _delete(workspace, doomed, None)


def _delete(workspace: Workspace, doomed: list[Entry], fate: str | None) -> None:
    with workspace.attempt():
        workspace.library.entries.delete([entry.id for entry in doomed], fate)
        # The window takes this notice away at the next change, so its Undo cannot undo anything else.
        workspace.notices.tell(
            f"Deleted {named(doomed)}.", ("Undo", workspace.undo_requested.emit), seconds=NOTICE_SECONDS
        )
