"""A fight's window: roster, map, sheet and log."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QSplitter, QWidget

from tiltyard.rules.core.edits.improvising import LONGEST_NOTE, Note
from tiltyard.services.ending.ending import Ending, can_undo_ending, undo_ending
from tiltyard.services.fight import report, sources
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Change, Library
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.battlefield.mapless_view import MaplessView
from tiltyard.ui.fight.battlefield.motion import FieldMotion
from tiltyard.ui.fight.body_pane import BodyPane
from tiltyard.ui.fight.commands import Commands
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.header import Header
from tiltyard.ui.fight.improvising.commands import ImprovisingCommands
from tiltyard.ui.fight.improvising.zone_commands import ZoneCommands
from tiltyard.ui.fight.improvising.zone_panels import ZonePanel
from tiltyard.ui.fight.log_view import LogView
from tiltyard.ui.fight.panels.correction import CorrectionPanel
from tiltyard.ui.fight.panels.drawer import WIDTH, Drawer
from tiltyard.ui.fight.panels.summary import SummaryPanel
from tiltyard.ui.fight.players.controls import PlayerControls
from tiltyard.ui.fight.roster import Roster
from tiltyard.ui.fight.sheet.panel import SheetPanel
from tiltyard.ui.help import topics
from tiltyard.ui.help.menu import HelpMenu
from tiltyard.ui.shell.files import ask_save_path
from tiltyard.ui.shell.progress import showing_progress
from tiltyard.ui.shell.waiting import drawing_later, holding_still
from tiltyard.ui.shell.window import MainWindow
from tiltyard.ui.widgets.actions import action_button
from tiltyard.ui.widgets.labels import as_sentence
from tiltyard.ui.widgets.layouts import Stretched, column, row, scrolling
from tiltyard.ui.widgets.notice_bar import NOTICE_SECONDS, NoticeBar, padded

_PANES = [262, 720, 384]
_RECENT = 30  # revisions searched for halts
_ROOM_FOR_ALL = 1150  # in a narrower window, a tool takes the map's place


class FightWindow(MainWindow):
    def __init__(self, library: Library, session: Session) -> None:
        super().__init__(library, "fight")
        self.controller = controller = FightController(library, session, self)
        self.notices, self.banner = NoticeBar(), NoticeBar()
        self.log, self.drawer = LogView(controller), Drawer()
        self.sheet = SheetPanel(controller, self.drawer)
        self.roster = Roster(controller, self.sheet)
        self.field = (BattleMap if controller.fight.board else MaplessView)(controller, self.sheet)
        self.commands = Commands(self, controller, self.field, self.sheet, self.log, self.drawer)
        self.improvising = ImprovisingCommands(self.commands, controller, self.sheet, self.drawer)
        ZoneCommands(self.commands, controller, self.field, self.drawer)
        self.motion = FieldMotion(controller, self.field)
        self.commands.menus["view"].addActions(self.motion.commands)
        self.body = BodyPane(controller, self.commands.menus["view"])
        self.players = PlayerControls(self, controller, self.field, self.drawer)
        self._refusing = False
        self._notice = ("", 0)
        self._marks: dict[str, str] = {}
        self._lay_out()
        self._connect()
        self._unsubscribe = library.subscribe(self._library_changed)
        self.set_title(session.heading.name)
        HelpMenu(
            self, lambda: session.system, self._help_topic, lambda text: controller.edit(Note(text=text[:LONGEST_NOTE]))
        )
        self.finish_setup(self.commands.menus["fight"], self.commands.menus["view"])
        self._refresh()
        self.sheet.setFocus()

    def show_summary(self) -> None:
        controller, panel = self.controller, None

        def save_recap() -> None:
            self.commands.recap_requested.emit(".pdf")

        with drawing_later(self):
            with holding_still(self, "Summing up the fight") as progress:
                ending = Ending(self.library, controller.session, progress) if controller.live else None
                progress("Listing", 0, 0)
                panel = SummaryPanel(controller, ending, self.save_log, save_recap)
            if panel:
                self.drawer.show_panel(panel)

    def reopen(self) -> None:
        self.controller.do(lambda: self.controller.session.set_finished(False))
        self.sheet.setFocus()

    def undo_ending(self) -> None:
        self.controller.do(lambda: undo_ending(self.library, self.controller.session))
        self.sheet.setFocus()

    def save_log(self) -> None:
        self.controller.answer(self._save_log)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Send the sheet any key that the map or the log has no use for, so that a click never loses the dice."""
        if event.key() == Qt.Key.Key_Escape:
            self.drawer.close_panel()
            self.players.deselect_tools()
            self.controller.select([])
            self.sheet.setFocus()
        elif tool := self.sheet.cover:
            tool.setFocus()
            QApplication.sendEvent(tool.focusWidget() or tool, event)
        elif self.controller.live and not self.sheet.hasFocus() and event.key() != Qt.Key.Key_Space:
            self.sheet.keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Give the sheet the keyboard when what had it is hidden or disabled. Qt would pass it to the next in line."""
        had = self.focusWidget()
        is_lost = had and not ((had.isVisible() and had.isEnabled()) or self.drawer.isAncestorOf(had))
        if is_lost and self.sheet.isVisible():
            self.sheet.setFocus()
            return True
        return super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.drawer.close_panel()
        self.players.close()
        self._unsubscribe()
        super().closeEvent(event)

    def _help_topic(self) -> str:
        if self.players.fog and self.players.fog.tool:
            return topics.FOG
        if isinstance(self.drawer.panel, ZonePanel) or self.sheet.decision.is_aiming:
            return topics.ZONES
        if isinstance(self.field, BattleMap) and self.field.brush:
            return topics.MAPS
        return topics.FIGHT if self.controller.live else topics.ENDING

    def _save_log(self) -> None:
        session = self.controller.session
        if path := ask_save_path(self, self.saved_state, "Save the log", session.heading.name, "Markdown", ".md"):
            with showing_progress(self, "Saving the log") as progress:
                report.save_log(session, path, progress)
                self.notices.tell(f"The log is saved as {path}.", seconds=NOTICE_SECONDS)

    def _save_recap(self, ending: str) -> None:
        from tiltyard.ui.printing.recap import export_recaps  # late: printing is slow to import

        heading, kind = self.controller.session.heading, "PDF" if ending == ".pdf" else "Markdown"
        if path := ask_save_path(self, self.saved_state, "Save the recap", f"{heading.name} recap", kind, ending):
            with showing_progress(self, "Saving the recap") as progress:
                export_recaps(self.controller.library, [heading.id], path, True, progress)
                self.notices.tell(f"The recap is saved as {path}.", seconds=NOTICE_SECONDS)

    def _lay_out(self) -> None:
        commands = self.commands
        buttons = [
            action_button(each, text=each is not commands.redo) if each else None
            for each in (commands.undo, commands.redo, None, commands.npcs, commands.play_on, commands.auto_play)
        ]
        for each in filter(None, buttons):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        battlefield = self._battlefield = self.field if isinstance(self.field, BattleMap) else scrolling(self.field)
        # Each holder has its parent from the start, since Qt restyles all that is in one whenever it is moved.
        body = QWidget(self)
        panes = QSplitter(body, childrenCollapsible=False)
        left, middle, side = QWidget(panes), QWidget(panes), QWidget(panes)
        column(self.roster, row(self.body, margin=(4, 0, 4, 0)), on=left, margin=(2, 6, 2, 4), spacing=4)
        self.body.refresh()
        # Messages lie over the map, so that nothing shifts under the pointer when one comes or goes.
        stage = QGridLayout()
        stage.addWidget(battlefield, 0, 0, 3, 2)
        tools = self.field.toolbar.sizeHint().width() if isinstance(self.field, BattleMap) else 0
        stage.setColumnMinimumWidth(0, tools)
        stage.setColumnStretch(1, 1)
        # With no map there are headings along the top, which cannot be panned clear, so the banner has a row below.
        stage.addWidget(padded(self.banner, 8), 0 if isinstance(self.field, BattleMap) else 3, 1)
        stage.addWidget(padded(self.notices, 8), 2, 1)
        stage.setRowStretch(1, 1)
        row(Stretched(stage), self.drawer, on=middle, spacing=0)
        self._middle, self._side = middle, side
        column(self.sheet, Stretched(self.log), on=side, margin=8, spacing=4)
        self.log.setMinimumHeight(44)  # in a short window it is the sheet that must be whole
        side.setMinimumWidth(340)
        self.roster.setMinimumWidth(200)
        for pane in (left, middle, side):
            panes.addWidget(pane)
        panes.setStretchFactor(1, 1)
        panes.setSizes(_PANES)
        header = Header(self.controller, [*buttons, None, *self.players.buttons])
        column(header, Stretched(panes), on=body, spacing=0)
        self.setCentralWidget(body)

    def _connect(self) -> None:
        self.controller.fight_changed.connect(self._refresh)
        self.controller.refused.connect(self._refuse)
        self.commands.summary_requested.connect(self.show_summary)
        self.sheet.end_requested.connect(self.show_summary)
        self.commands.reopen_requested.connect(self.reopen)
        self.commands.save_log_requested.connect(self.save_log)
        self.commands.recap_requested.connect(lambda ending: self.controller.answer(lambda: self._save_recap(ending)))
        self.drawer.opening.connect(self._make_room)
        self.drawer.closed.connect(self._make_room)
        self.drawer.closed.connect(self.sheet.setFocus)
        self.log.correction_requested.connect(
            lambda calculation: self.drawer.show_panel(CorrectionPanel(self.controller, calculation))
        )
        self.log.go_back_requested.connect(
            lambda revision: self.controller.do(lambda: self.controller.session.go_back(revision))
        )
        self.roster.opened.connect(self.commands.inspect)
        self.roster.menu_requested.connect(self.commands.pop_up)
        self.field.opened.connect(self.commands.inspect)
        self.field.context_menu_requested.connect(self.commands.pop_up)

    def _make_room(self) -> None:
        """Hide whatever gives way to the drawer's tool, and show the rest."""
        panel, covers_sheet = self.drawer.panel, self.sheet.cover is not None
        if not covers_sheet:
            self.drawer.setFixedWidth(WIDTH)
        elif self._side.isVisible():  # it takes just the sheet's room, so that nobody shifts before being clicked
            self.drawer.setFixedWidth(max(WIDTH, self._side.geometry().right() - self._middle.geometry().right()))
        self._side.setVisible(not covers_sheet)
        self._battlefield.setVisible(panel is None or covers_sheet or self.width() >= _ROOM_FOR_ALL)

    def _refuse(self, reason: str) -> None:
        if reason:
            self.notices.warn(as_sentence(reason))
        elif self._refusing:
            self.notices.hide()
        self._refusing = bool(reason)

    def _refresh(self) -> None:
        self.sheet.setVisible(self.controller.live)
        self.close_command.setText("&Pause and close" if self.controller.live else "&Close")
        self._show_banner()
        marks = {each.id: each.source.mark for each in self.controller.fight.combatants.values() if each.source}
        if marks != self._marks:
            self._marks = marks
            self._look_for_updates()

    def _show_banner(self) -> None:
        """Show warnings, halts or the fight's ending in the banner. A dismissed notice does not come back."""
        session = self.controller.session
        recent = self.controller.fresh_revisions()[-_RECENT:]
        halts = [line.text for revision in recent for line in revision.lines if line.halts]
        warnings = session.combat.warnings(session.fight)
        notice = "This fight is over." if not self.controller.live else " ".join(halts + warnings) or session.ending
        shown = (notice, recent[-1].number if halts else 0)  # the same dice may fall twice
        if shown == self._notice:
            return
        self._notice = shown
        if not self.controller.live:
            undo = [("Undo the ending", self.undo_ending)] * can_undo_ending(self.library, session)
            self.banner.tell(notice, ("Summary", self.show_summary), *undo, ("Take it up again", self.reopen))
        elif warnings:
            self.banner.warn(notice)
        elif notice:
            self.banner.tell(notice, *[("End the fight…", self.show_summary)] * bool(session.ending))
        else:
            self.banner.hide()

    def _library_changed(self, change: Change) -> None:
        if change.label:
            self._look_for_updates()
            self.controller.library_changed.emit()

    def _look_for_updates(self) -> None:
        updates = sources.updates(self.library, self.controller.session) if self.controller.live else {}
        before, self.controller.updates = self.controller.updates, updates
        if before.keys() != updates.keys():
            self.roster.refresh()
            self.commands.refresh()
