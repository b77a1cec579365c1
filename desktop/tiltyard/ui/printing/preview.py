"""The pages as they will print, with the few choices that change them."""

import re
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QGraphicsView

from tiltyard.errors import TiltyardError
from tiltyard.files.disk import write_bytes
from tiltyard.services.printing import Printout, compose
from tiltyard.ui.library.memory import Memory
from tiltyard.ui.library.window import LibraryWindow
from tiltyard.ui.library.workspace import sentence
from tiltyard.ui.printing.pages import paper_for, print_on
from tiltyard.ui.printing.pdf import render
from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.actions import button, icon_button
from tiltyard.ui.widgets.labels import label
from tiltyard.ui.widgets.layouts import column, row
from tiltyard.ui.widgets.panels import NoticeBar

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
MOST_ENTRIES = 500  # more would keep the window waiting
PROOF_DPI = 140  # any finer, and the map's hairlines are several pixels thick on screen
WIDTH, HEIGHT = 900, 900


class Preview(QDialog):
    def __init__(self, home: LibraryWindow, kind: str, selected: list[str], listed: list[str], to_file: bool) -> None:
        super().__init__(home)
        self._home, self._kind = home, kind
        self._memory = Memory(home.library, "window.printing")
        self._printout: Printout | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{'Save as PDF' if to_file else 'Print'} – Tiltyard")
        self.notices, self._count = NoticeBar(), label(role="caption")
        self._make_choices(selected, listed)
        self._make_pages()
        self._lay_out(to_file)
        self._refresh()

    @property
    def _size(self) -> QPageSize:
        return QPageSize(PAPERS[self._paper.currentText()])

    def send_to(self, printer: QPrinter) -> None:
        if self._printout:
            printer.setFullPage(True)
            print_on(printer, self._printout)

    def _make_choices(self, selected: list[str], listed: list[str]) -> None:
        self._scope, self._paper = QComboBox(), QComboBox()
        self._scope.setAccessibleName("What to print")
        self._scopes = [selected, listed] if selected and selected != listed else [listed]
        self._scope.addItems([f"{len(selected):,} selected", f"All {len(listed):,} listed"][-len(self._scopes) :])
        self._paper.setAccessibleName("Paper")
        self._paper.addItems(list(PAPERS))
        self._paper.setCurrentText(self._memory.get("paper") or paper_for(QLocale()).key())
        self._notes = QCheckBox("Include private &notes")
        self._notes.setChecked(self._memory.get("notes") is not False)
        for changed in (self._scope.currentIndexChanged, self._paper.currentIndexChanged, self._notes.toggled):
            changed.connect(self._refresh)

    def _make_pages(self) -> None:
        self._proof = QPrinter()
        self._proof.setOutputFormat(QPrinter.OutputFormat.PdfFormat)  # so that it needs no printer to be set up
        self._proof.setResolution(PROOF_DPI)
        self.pages = QPrintPreviewWidget(self._proof)
        self.pages.setAccessibleName("Preview")
        self.pages.paintRequested.connect(self.send_to)
        self.pages.fitToWidth()
        for view in self.pages.findChildren(QGraphicsView):
            view.scene().setBackgroundBrush(colors().sunken)

    def _lay_out(self, to_file: bool) -> None:
        self._save = button("Save as PDF…", self._save_pdf, "export", "primary" if to_file else "")
        self._print = button("Print…", self._ask_printer, "print", "" if to_file else "primary")
        other, first = (self._print, self._save) if to_file else (self._save, self._print)
        zooms = (
            icon_button("zoom-out", "Zoom out", self.pages.zoomOut),
            icon_button("zoom-in", "Zoom in", self.pages.zoomIn),
            icon_button("fit", "Fit a whole page", self.pages.fitInView),
        )
        top = row(self._scope, self._paper, self._notes, None, *zooms)
        foot = row(self._count, None, button("Cancel", self.reject), other, first)
        column(top, self.pages, self.notices, foot, on=self, margin=14, spacing=10).setStretch(1, 1)
        first.setDefault(True)
        first.setFocus()
        self.resize(WIDTH, min(HEIGHT, self.screen().availableGeometry().height() - 60))

    def _refresh(self) -> None:
        self.notices.hide()
        self._printout = None
        try:
            self._printout = self._compose(self._scopes[self._scope.currentIndex()])
        except TiltyardError as error:
            self.notices.warn(sentence(error))
        self._proof.setPageSize(self._size)
        self.pages.updatePreview()
        count = self.pages.pageCount()
        self._count.setText(f"{count:,} page{'s' * (count != 1)}" if self._printout else "")
        for each in (self._save, self._print, self.pages):
            each.setEnabled(self._printout is not None)

    def _compose(self, ids: list[str]) -> Printout:
        if len(ids) > MOST_ENTRIES:
            raise TiltyardError(f"print {MOST_ENTRIES} at most at a time: select some, or narrow the list by a search")
        return compose(self._home.library, self._home.system, self._kind, ids, notes=self._notes.isChecked())

    def _ask_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(self._size)
        printer.setDocName(self._printout.title if self._printout else "")
        dialog = QPrintDialog(printer, self)
        dialog.setWindowTitle("Choose a printer – Tiltyard")
        dialog.setMinMax(1, self.pages.pageCount())
        if dialog.exec():
            try:
                self.send_to(printer)
            except TiltyardError as error:
                self.notices.warn(sentence(error))
            else:
                self._finish("Sent to the printer.")

    def _save_pdf(self) -> None:
        if self._printout and (path := self._ask_where(self._printout.title)):
            try:
                write_bytes(path, render(self._printout, self._size)[0])
            except TiltyardError as error:
                self.notices.warn(f"{error}.")
            else:
                self._memory.keep(folder=str(path.parent))
                self._finish(f"Saved as {path}.")

    def _ask_where(self, title: str) -> Path | None:
        stem = " ".join(re.findall(r"[\w'’+-]+", title))[:60] or "Tiltyard"
        suggested = Path(self._memory.get("folder") or Path.home()) / f"{stem}.pdf"
        name, _ = QFileDialog.getSaveFileName(self, "Choose a file – Tiltyard", str(suggested), "PDF (*.pdf)")
        if name and not name.lower().endswith(".pdf") and Path(name := f"{name}.pdf").exists():
            self.notices.warn(f"“{Path(name).name}” already exists. To replace it, choose it by its whole name.")
            return None
        return Path(name) if name else None

    def _finish(self, news: str) -> None:
        self._memory.keep(paper=self._paper.currentText(), notes=self._notes.isChecked())
        self._home.notices.tell(news, seconds=10)
        self.accept()
