"""What a `.tiltyard` file would add and change, shown before anything is written."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from tiltyard.rules.core.wording import join_facts, so_many
from tiltyard.services import sharing
from tiltyard.services.library import ENCOUNTERS
from tiltyard.services.sharing import (
    CHOICES,
    COMBINE,
    DIFFERENT,
    FIGHTS,
    IDENTICAL,
    NEW,
    ImportPreview,
    ImportReport,
    Match,
)
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.sharing.contents import FileItems, ItemDetails
from tiltyard.ui.sharing.map_preview import MapPreview
from tiltyard.ui.shell.dialog import Dialog
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.shell.waiting import drawing_later, holding_still
from tiltyard.ui.shell.window_state import WindowState
from tiltyard.ui.widgets.actions import button
from tiltyard.ui.widgets.labels import ElidingLabel, label, prose
from tiltyard.ui.widgets.layouts import Stretched, column, row
from tiltyard.ui.widgets.notice_bar import NoticeBar, Offer
from tiltyard.ui.widgets.tables import plain_table

MOST_RULES_NAMED = 4
_APPLYING = "Applying your choice"


class ImportDialog(Dialog):
    def __init__(self, home: LibraryWindow, preview: ImportPreview) -> None:
        super().__init__(home, f"Import {preview.pack.name}", WindowState(home.library, "import"))
        self._home, self.preview = home, preview
        self.notices, self.details, self.table = NoticeBar(), ItemDetails(preview), QTableView()
        self._contents, self._counts, self.for_all = FileItems(preview), label(role="muted"), QWidget()
        self.map = MapPreview(preview)
        self._go = button("Import", self._import, role="primary")
        self._lay_out()
        self.details.chosen.connect(self._choose)
        self.details.settled.connect(self._settle)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.table.selectRow(0)
        self.table.setFocus()
        self._show()
        self._mention_house_rules()

    def _lay_out(self) -> None:
        plain_table(self.table, "What the file holds")
        self.table.setModel(self._contents)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(104)
        header.resizeSection(1, 136)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        offered = [each for each in CHOICES if each != COMBINE or self.preview.combines]
        buttons = [button(CHOICES[each], partial(self._choose_for_all, each)) for each in offered]
        row(label("For all that differ:"), *buttons, on=self.for_all)
        heading = column(ElidingLabel(self.preview.pack.name, "title"), self._counts, *self._cover(), spacing=2)
        left = column(Stretched(self.table), Stretched(self.map, 2))
        middle = row(Stretched(left), Stretched(self.details), spacing=12)
        self.lay_out(heading, self.notices, middle, grows=middle, aside=(self.for_all, None), buttons=[self._go])
        self.restore_size(1160, 680)

    def _cover(self) -> list[QWidget]:
        """Return labels for whatever the sender has said about the file."""
        cover = self.preview.pack.cover
        date = f"{cover.date.day} {cover.date:%B %Y}" if cover.date else ""
        sender = join_facts(cover.author and f"From {cover.author}", date)
        labels = [label(sender, wrap=True)] * bool(sender) + [prose(f"“{cover.message}”")] * bool(cover.message)
        for each in labels:
            each.setMinimumWidth(200)
        return [*labels]

    def _show(self) -> None:
        self._show_totals()
        self._show_current()

    def _show_totals(self) -> None:
        preview, items = self.preview, self.preview.items.values()
        counts = [f"{count:,} {status}" for status in (NEW, DIFFERENT, IDENTICAL) if (count := preview.count(status))]
        conflicts = sum(len(item.conflicts) for item in items)
        counts += [so_many(conflicts, "conflict")] * bool(conflicts)
        private = ["private notes left out"] * bool(preview.pack.without_notes)
        self._counts.setText(" · ".join([preview.pack.system.name, ", ".join(counts), *private]))
        self.for_all.setVisible(preview.count(DIFFERENT) > 0)
        written = sum(item.adds or item.replaces for item in items)
        self._go.setText(
            f"Import {written:,}" if written else "Keep mine in each" if conflicts else "Show in my library"
        )
        self._contents.refresh()

    @property
    def _current(self) -> Match:
        return self._contents.item(max(self.table.currentIndex().row(), 0))

    def _show_current(self) -> None:
        self.details.show_item(self._current)
        self.map.show_item(self._current)

    def _settle(self, conflict: tuple[str, ...], choice: str) -> None:
        is_settled = False
        with holding_still(self, _APPLYING) as progress:
            self.preview.settle(self._current.id, conflict, choice, progress)
            is_settled = True
        self._show_totals()
        if self._current.problem or not is_settled:  # otherwise the panel stays, and the keyboard keeps its place there
            self.details.show_item(self._current)
        self.map.show_item(self._current)

    def _mention_house_rules(self) -> None:
        rules = Counter(
            f"{each.what}: {each.theirs}"
            for item in self.preview.items.values()
            for each in sharing.house_rules(self.preview, item)
        )
        if rules:
            named = [rule for rule, _ in rules.most_common(MOST_RULES_NAMED)]
            named += [f"{len(rules) - len(named)} more"] * (len(rules) > len(named))
            self.notices.tell(f"This plays by other house rules ({'; '.join(named)}). Your defaults stay as they are.")

    def _choose(self, choice: str) -> None:
        rows = {self.table.currentIndex().row(), *(each.row() for each in self.table.selectionModel().selectedRows())}
        with holding_still(self, _APPLYING) as progress:
            self.preview.choose([self._contents.item(place).id for place in rows], choice, progress)
        self._show()

    def _choose_for_all(self, choice: str) -> None:
        with holding_still(self, _APPLYING) as progress:
            self.preview.choose_for_all(choice, progress)
        self._show()

    def _import(self) -> None:
        with self.notices.showing_errors(), showing_progress(self, f"Importing {self.preview.pack.name}") as progress:
            self.preview.refresh(progress)  # a fight's window may have written to the library meanwhile
            with drawing_later(self._home):
                self._conclude(sharing.apply(self.preview, progress))

    def _conclude(self, report: ImportReport) -> None:
        home, pack, items = self._home, self.preview.pack, self.preview.items
        first = items[pack.chosen[0] if pack.chosen else next(reversed(items))]
        self.accept()
        self._reveal(first)
        offers: list[Offer] = []
        if first.kind == ENCOUNTERS and len(pack.chosen) == 1:
            offers.append(("Play", partial(home.play_requested.emit, first.target)))
        if report.added or report.updated:
            text = f"Imported {pack.name}: {report.added:,} added, {report.updated:,} updated."
            # Undo comes first, since the bar's end lies where a page's own Play button has just been.
            home.notices.tell(text, ("Undo", home.workspace.undo_requested.emit), *offers)
        else:
            home.notices.tell(f"Nothing in {pack.name} needed importing.", *offers)

    def _reveal(self, item: Match) -> None:
        if item.kind != FIGHTS:
            self._home.reveal(item.target)
            return
        if self._home.system is not self.preview.pack.system:
            self._home.set_system(self.preview.pack.system)
        if reveal := getattr(self._home.show_page(FIGHTS), "reveal", None):
            reveal(item.target)
