"""The Balance window: the verdict, then charts, with what-ifs beside them."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QStackedWidget, QWidget

from tiltyard.rules.registry import DEFAULT_SYSTEM
from tiltyard.services.balance import comparing
from tiltyard.services.balance.recording import record
from tiltyard.services.balance.sources import SubjectSource
from tiltyard.services.balance.subjects import RETREATING, Variation
from tiltyard.services.balance.verdict import ENOUGH_TO_SPEAK, verdict, with_retreat
from tiltyard.services.library import Library
from tiltyard.services.progress import Progress, ignore_progress
from tiltyard.ui.balance.cases import CaseList
from tiltyard.ui.balance.controller import RUN_COUNTS, BalanceController, Case
from tiltyard.ui.balance.fitter import Fitter
from tiltyard.ui.balance.results import ResultCharts
from tiltyard.ui.balance.what_if import WhatIf
from tiltyard.ui.help import topics
from tiltyard.ui.help.menu import HelpMenu
from tiltyard.ui.shell.window import MainWindow
from tiltyard.ui.widgets.actions import Slot, action, button, button_for
from tiltyard.ui.widgets.background_task import BackgroundTask
from tiltyard.ui.widgets.combo import Combo
from tiltyard.ui.widgets.empty_state import EmptyState
from tiltyard.ui.widgets.labels import ElidingLabel, as_sentence, label
from tiltyard.ui.widgets.layouts import Stretched, column, row, scrolling
from tiltyard.ui.widgets.notice_bar import NOTICE_SECONDS, NoticeBar, padded

_SIDE_WIDTH = 404
_DEBOUNCE_MS = 400


class BalanceWindow(MainWindow):
    watch_requested = Signal(object)  # a recorded fight, as a StoredFight

    def __init__(self, library: Library, source: SubjectSource, progress: Progress = ignore_progress) -> None:
        super().__init__(library, "balance")
        self.controller = controller = BalanceController(library, source, self)
        self.notices = NoticeBar()
        self.results, self.cases = ResultCharts(controller, self.watch_run), CaseList(controller, self.adopt)
        self.what_if, self.fitter = WhatIf(controller), Fitter(controller, self.adopt)
        self._recording = BackgroundTask(self)
        self._debounce = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._make_commands()
        self._lay_out()
        self._connect()
        self.finish_setup(self._first_menu, self.menuBar().addMenu("&View"))
        HelpMenu(
            self, lambda: controller.subject.system if controller.subject else DEFAULT_SYSTEM, lambda: topics.BALANCE
        )
        try:
            progress("Setting it out", 0, 0)
            controller.start(progress)
        except BaseException:
            self.close()
            self.deleteLater()
            raise
        self.what_if.foe.setFocus()

    def source_changed(self) -> None:
        """Check the source for changes, once they have paused."""
        self._debounce.start()

    def refresh(self) -> None:
        if self.controller.is_stale():
            self.controller.restart()

    def stop(self) -> None:
        self.controller.stop()
        self.fitter.search.stop()

    def adopt(self, variation: Variation) -> None:
        if self.controller.adopt(variation):
            noun = self.controller.source.noun
            notice = f"“{variation.label}” is applied. One Undo in the {noun}'s window takes it back."
            self.notices.tell(notice, seconds=NOTICE_SECONDS)

    def watch(self, worst: bool) -> None:
        if (case := self.controller.shown) and case.tally.runs:
            run = case.tally.worst(case.trial.party) if worst else case.tally.typical()
            self.watch_run(run, "worst" if worst else "typical")

    def watch_run(self, run: int, kind: str) -> None:
        controller, case = self.controller, self.controller.shown
        if controller.subject and case:
            varied = "" if case is controller.cases[0] else f", {case.variation.label}"
            name = f"Simulated, {kind}: {controller.subject.name}{varied}"
            self._recording.start(
                controller.workers.map(partial(record, case.trial, controller.seed, name=name), [run])
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._debounce.stop()
        self._recording.clear()
        self.fitter.search.clear()
        self.controller.close()
        super().closeEvent(event)

    def _make_commands(self) -> None:
        balance, what_if = self.menuBar().addMenu("&Balance"), self.menuBar().addMenu("&What if")
        self.rerun = self._command(
            balance, "&Run again", partial(self.controller.restart, new_dice=True), "Ctrl+R", "dice"
        )
        self.stop_command = self._command(balance, "&Stop", self.stop, "Esc", "close")
        balance.addSeparator()
        self.typical = self._command(balance, "Watch a &typical fight", partial(self.watch, False), "Ctrl+T", "play")
        self.worst = self._command(
            balance, "Watch the &worst fight", partial(self.watch, True), "Ctrl+Shift+T", "warning"
        )
        self._first_menu = balance
        self._varying = [
            self._command(what_if, "One &more of the chosen foe", self.what_if.one_more, "Ctrl+Up", "add"),
            self._command(what_if, "One &fewer of the chosen foe", self.what_if.one_fewer, "Ctrl+Down", "remove"),
            self._command(what_if, "&Without the chosen combatant", self.what_if.without, "Ctrl+Del"),
            self._command(what_if, "With other &gear…", self.what_if.gear.showPopup, "Ctrl+G", "weapon"),
            self._command(what_if, "If the &party retreats", self._show_retreat, "Ctrl+E"),
            self._command(what_if, "Fi&t to my party", self.fitter.find_line_up, "Ctrl+Shift+P", "fit"),
        ]
        what_if.addSeparator()
        self.apply = self._command(what_if, "&Apply the what-if on show", self._adopt_shown, "Ctrl+Return", "check")
        self.drop = self._command(what_if, "&Remove the what-if on show", self._drop_shown, "Ctrl+Backspace", "close")

    def _command(self, menu: QMenu, text: str, slot: Slot, keys: str, icon_name: str = "") -> QAction:
        made = action(self, text, slot, keys, icon_name)
        menu.addAction(made)
        return made

    def _lay_out(self) -> None:
        self._name, self.verdict = ElidingLabel(role="muted"), label(role="title", wrap=True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.aside = label(role="muted", wrap=True)
        self.show_retreat = button("Show the retreat", self._show_retreat, role="quiet")
        aside = row(Stretched(self.aside), self.show_retreat)
        self.empty = EmptyState("balance", "This cannot be simulated")
        self._views = QStackedWidget(body := QWidget(self))
        side, shown = QWidget(), QWidget(self._views)  # given its parent now, it need not be restyled for a move
        pane = scrolling(side, shown)
        column(
            label("What if", "heading"), self.what_if, self.cases, column(margin=3),
            label("Fit to my party", "heading"), self.fitter, None, on=side, margin=(4, 0, 16, 12), spacing=6,
        )  # fmt: skip
        pane.setFixedWidth(_SIDE_WIDTH)
        heading = column(self._name, self.verdict, aside, margin=(16, 12, 16, 0), spacing=2)
        panes = row(scrolling(self.results, shown), pane, spacing=0)
        column(heading, self._controls(shown), Stretched(panes), on=shown, spacing=10)
        self._views.addWidget(shown)
        self._views.addWidget(self.empty)
        column(Stretched(self._views), padded(self.notices, (16, 4, 16, 10)), on=body, spacing=0)
        self.setCentralWidget(body)

    def _controls(self, parent: QWidget) -> QWidget:
        self.runs, self.progress, self._count = Combo(), QProgressBar(textVisible=False), label(role="muted")
        self.runs.setAccessibleName("How many fights to simulate")
        self.runs.setMinimumContentsLength(10)
        for count in RUN_COUNTS:
            self.runs.addItem(f"{count:,} fights", count)
        self.runs.setCurrentIndex(RUN_COUNTS.index(self.controller.runs))
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(140, 8)
        named = (
            (self.typical, "play", "primary"),
            (self.worst, "warning", ""),
            (self.stop_command, "close", ""),
            (self.rerun, "dice", ""),
        )
        self._buttons = {each: button_for(each, *look) for each, *look in named}
        typical, worst, stop, rerun = self._buttons.values()
        bar = QWidget(parent)
        row(typical, worst, None, self._count, self.progress, self.runs, stop, rerun, on=bar, margin=(16, 0, 16, 2))
        return bar

    def _connect(self) -> None:
        controller = self.controller
        controller.restarted.connect(self._show_subject)
        for signal in (controller.listed, controller.progressed, self.fitter.search.changed, self._recording.changed):
            signal.connect(self._show_progress)
        controller.refused.connect(self._refuse)
        self.runs.activated.connect(self._set_runs)
        self._recording.changed.connect(self._open_recording)
        self._debounce.timeout.connect(self._look_at_source)

    def _set_runs(self) -> None:
        self.controller.runs = self.runs.currentData()
        self.controller.restart()

    def _show_retreat(self) -> None:
        self.controller.add(lambda subject: RETREATING)

    def _adopt_shown(self) -> None:
        if self.controller.shown:
            self.adopt(self.controller.shown.variation)

    def _drop_shown(self) -> None:
        if self.controller.shown:
            self.controller.drop(self.controller.shown)

    def _look_at_source(self) -> None:
        """Simulate again if the source has changed. For a fight in play, which changes often, only offer to."""
        subject = self.controller.subject
        if not self.controller.is_stale():
            return
        if not (subject and subject.under_way):
            self.controller.start(ignore_progress)  # a dialog would take the keys of a GM who is typing in the builder
        else:
            self.notices.tell("The fight has moved on since this was simulated.", ("Simulate from here", self.refresh))

    def _refuse(self, reason: str) -> None:
        self.notices.warn(as_sentence(reason))

    def _show_subject(self) -> None:
        controller = self.controller
        self.notices.hide()
        self.set_title(f"Balance: {controller.subject.name}" if controller.subject else "Balance")
        self.empty.set_text(f"This {controller.source.noun} cannot be simulated", as_sentence(controller.problem))
        self._views.setCurrentIndex(0 if controller.cases else 1)
        for command in self._varying:
            command.setEnabled(bool(controller.cases))

    def _show_progress(self) -> None:
        controller, case = self.controller, self.controller.shown
        done, busy = case.tally.runs if case else 0, controller.running or self.fitter.search.running
        self.stop_command.setEnabled(busy)
        self._buttons[self.stop_command].setVisible(busy)
        self._buttons[self.rerun].setVisible(not busy)
        for command in (self.typical, self.worst):
            command.setEnabled(done > 0 and not self._recording.running)
        self.apply.setEnabled(case is not None and controller.source.can_adopt(case.variation))
        self.drop.setEnabled(case in controller.cases[1:])
        running = [each for each in controller.cases if each.running]
        self.progress.setVisible(bool(running))
        self.progress.setRange(0, controller.runs * max(1, len(running)))
        self.progress.setValue(sum(each.tally.runs for each in running))
        if controller.subject and case:
            start = f"from round {controller.subject.fight.round}" if controller.subject.under_way else "from the start"
            self._name.setText(f"{controller.subject.name} · {start} · {case.variation.label}")
            speaks = done >= ENOUGH_TO_SPEAK
            self.verdict.setText(verdict(case.trial, case.tally) if speaks else "Fighting…" if busy else "Stopped.")
            self.aside.setText(self._aside(case) if speaks else "")
            self.show_retreat.setEnabled(case is controller.cases[0])
            self._count.setText("" if done == controller.runs else self._how_far(case))

    def _aside(self, case: Case) -> str:
        """Return the line under the verdict: what retreating does or, for a what-if, how it differs."""
        usual, retreating = self.controller.cases[0], self.controller.retreat.latest
        if case is not usual:
            return comparing.in_words(case.trial, case.tally, usual.tally)
        if retreating and retreating.runs >= ENOUGH_TO_SPEAK:
            return with_retreat(case.trial, retreating, case.tally)
        return "That is for a party that never retreats."

    def _how_far(self, case: Case) -> str:
        usual, done = self.controller.cases[0], case.tally.runs
        if case.running:
            return f"{done:,} so far"
        is_clear = case is not usual and comparing.in_wins(case.trial, case.tally, usual.tally).is_clear
        return f"Clear after {done:,}" if is_clear else f"Stopped at {done:,}"

    def _open_recording(self) -> None:
        self.controller.report(self._recording)
        if self._recording.latest and not self._recording.running:
            self.watch_requested.emit(self._recording.latest)
