"""The Players menu of a fight's window, and the screen that it controls."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton, QWidget

from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.core.space.grid import SQUARES
from tiltyard.ui.fight.battlefield.battle_map import BattleMap
from tiltyard.ui.fight.controller import FightController
from tiltyard.ui.fight.panels.drawer import Drawer
from tiltyard.ui.fight.players.beat_player import BeatPlayer
from tiltyard.ui.fight.players.calibration import CalibrationPanel
from tiltyard.ui.fight.players.fog_tools import FogTools
from tiltyard.ui.fight.players.frame_outline import paint_outline
from tiltyard.ui.fight.players.handouts import Handouts
from tiltyard.ui.fight.players.preferences import FOLLOWS, GM_VIEW, IN_A_WINDOW, STILL, Preferences, key_of
from tiltyard.ui.fight.players.sight_preview import SightPreview
from tiltyard.ui.fight.players.view_follower import ViewFollower
from tiltyard.ui.player_screen.stage import MapStage
from tiltyard.ui.player_screen.window import PlayerWindow
from tiltyard.ui.theme import application
from tiltyard.ui.widgets.actions import Slot, action, action_button, toggle
from tiltyard.ui.widgets.labels import literal

_LAG_MS = 40  # the GM's own window is drawn first, and a run of quick inputs is drawn once
_FIRST_SIZE = (1024, 576)


class PlayerControls(QObject):
    def __init__(self, home: QMainWindow, controller: FightController, field: QWidget, drawer: Drawer) -> None:
        super().__init__(home)
        self.screen: PlayerWindow | None = None
        self._home, self._controller, self._drawer = home, controller, drawer
        self._preferences = Preferences(controller.library)
        self._map = field if isinstance(field, BattleMap) else None
        self._beats: BeatPlayer | None = None
        self._due = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._due.timeout.connect(self.update_screen)
        self.menu = home.menuBar().addMenu("Pla&yers")
        self.showing = self._add_toggle("Show the &player screen", self._show_or_close, "F7", "screen")
        self.blank = self._add_toggle("&Blank it", self._cover_or_uncover, "F8", "eye-off")
        self.frozen = self._add_toggle("&Freeze it", self._cover_or_uncover, "F9", "pause")
        self.buttons = [self._button(each) for each in (self.showing, self.blank, self.frozen)]
        self._displays = self.menu.addMenu("Show it &on")
        self._displays.aboutToShow.connect(self._list_displays)
        self.menu.addSeparator()
        self._add_telling_commands()
        self.handouts = Handouts(home, controller, self.menu)
        self.buttons.append(self._button(self.handouts.back))
        self._follower = ViewFollower(controller, field) if isinstance(field, BattleMap) else None
        if self._follower:
            self._add_map_commands()
            self._follower.changed.connect(self._schedule)
        self.menu.addSeparator()
        self._hide = action(self, "&Hide or reveal the selection", self._hide_or_reveal, "Ctrl+Shift+H", "eye")
        self._name = action(self, "Reveal the true &name", self._reveal_names, "Ctrl+Shift+U", "tag")
        self.menu.addActions([self._hide, self._name])
        self.fog = FogTools(controller, field, self.menu.addMenu("Fo&g")) if isinstance(field, BattleMap) else None
        self.sight_preview = SightPreview(controller, field) if isinstance(field, BattleMap) else None
        if self.sight_preview and (fog := self.fog):
            self.sight_preview.command.toggled.connect(lambda is_on: fog.set_fog_shown(not is_on))
            self.menu.addAction(self.sight_preview.command)
        self._connect()
        self._update_cover()
        self._follow_selection()

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def deselect_tools(self) -> None:
        if self.fog:
            self.fog.deselect()

    def catch_up(self) -> None:
        """Bring the screen up to date now, without playing out what it has yet to show."""
        self.update_screen(at_once=True)

    def update_screen(self, at_once: bool = False) -> None:
        """Have the screen begin on whatever is new. Nothing is played out where nobody can see it."""
        self._due.stop()
        if not (self.screen and self._beats):
            return
        if self.frozen.isChecked() and self.screen.view:
            self._beats.hold()
            return
        is_covered = self.blank.isChecked() or self.handouts.shown is not None
        if at_once or is_covered or not self._preferences.plays_out:
            self._beats.skip()
        else:
            self._beats.go_on()
        self._update_viewpoint(self.screen)

    def _connect(self) -> None:
        self._controller.fight_changed.connect(self._note_change)
        self.handouts.changed.connect(self._show_handout)
        self._controller.fight_changed.connect(self._follow_selection)
        self._controller.selected.connect(self._follow_selection)
        self._drawer.opening.connect(self._update_cover)
        self._drawer.closed.connect(self._update_cover)
        application().screenRemoved.connect(self._place_again, Qt.ConnectionType.QueuedConnection)

    def _add_toggle(self, text: str, slot: Slot, keys: str = "", icon: str = "") -> QAction:
        command = toggle(self, text, slot, keys, icon)
        command.setAutoRepeat(False)
        command.setIconVisibleInMenu(False)  # it would hide the tick
        self.menu.addAction(command)
        return command

    def _button(self, command: QAction) -> QToolButton:
        made = action_button(command)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setParent(self._home)
        return made

    def _add_telling_commands(self) -> None:
        plays_out = self._add_toggle(
            "Play turns out one by on&e", lambda: self._prefer(plays_out=plays_out.isChecked())
        )
        plays_out.setChecked(self._preferences.plays_out)
        self.menu.addAction(action(self, "S&kip to the present", self.catch_up, "Shift+F9", "fast-forward"))
        self.menu.addSeparator()

    def _add_map_commands(self) -> None:
        self.menu.addSeparator()
        group = QActionGroup(self)
        for follow, text in FOLLOWS.items():
            command = group.addAction(self._add_toggle(text, partial(self._prefer, follow=follow)))
            command.setChecked(follow == self._preferences.follow)
        self.menu.addSeparator()
        cell = (self._controller.session.system.catalog.grid or SQUARES).noun
        life_size = self._add_toggle(f"One &inch a {cell}", lambda: self._prefer(life_size=life_size.isChecked()))
        life_size.setChecked(self._preferences.life_size)
        self.menu.addAction(action(self, "Measure the &display…", self._measure))

    def _prefer(self, **values: object) -> None:
        self._preferences.saved_state.keep(**values)
        self.catch_up()

    def _note_change(self) -> None:
        if self._beats:
            self._beats.note_change()
        self._schedule()

    def _schedule(self) -> None:
        if self.screen and not self._due.isActive():
            self._due.start()

    def _update_viewpoint(self, screen: PlayerWindow) -> None:
        preferences = self._preferences
        if isinstance(screen.stage, MapStage) and self._follower:
            inch = preferences.pixels_to_an_inch(screen.screen()) if preferences.life_size else None
            gm_view = self._follower.part if preferences.follow == GM_VIEW else None
            screen.stage.aim(inch, gm_view, still=preferences.follow == STILL)

    def _outline_frame(self) -> None:
        if self._map:
            stage = self.screen.stage if self.screen else None
            draw = partial(paint_outline, framed=stage.shown) if isinstance(stage, MapStage) else None
            self._map.set_overlay("players' frame", draw)

    def _show_handout(self) -> None:
        if self.handouts.shown is not None and not self.screen:
            self._open()
        self._cover_or_uncover()

    def _cover_or_uncover(self) -> None:
        self.catch_up()
        self._update_cover()

    def _update_cover(self) -> None:
        """Blank or freeze the screen as chosen. That is easily forgotten, so the button says so in words."""
        for button, command, word in zip(
            self.buttons[1:3], (self.blank, self.frozen), ("Blank", "Frozen"), strict=True
        ):
            command.setIconText(word)
            style = Qt.ToolButtonStyle
            button.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if command.isChecked() else style.ToolButtonIconOnly
            )
            button.setVisible(bool(self.screen) or command.isChecked())
        self.buttons[3].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.buttons[3].setVisible(self.handouts.shown is not None)
        if self.screen:
            self.screen.handout.present(self.handouts.shown)
            measuring = isinstance(self._drawer.panel, CalibrationPanel)
            inch = self._preferences.pixels_to_an_inch(self.screen.screen()) if measuring else None
            self.screen.cover.draw(self.blank.isChecked(), inch)

    def _show_or_close(self) -> None:
        if self.screen:
            self.screen.close()
        else:
            self._open()

    def _open(self) -> PlayerWindow:
        grid = self._controller.session.system.catalog.grid
        screen = self.screen = PlayerWindow(self._controller.library.images.get, self._follower is not None, grid)
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screen.closed.connect(self._closed)
        screen.double_clicked.connect(self._toggle_full_screen)
        screen.activated.connect(self._home.activateWindow)
        screen.key_pressed.connect(self._forward_key)
        screen.addActions([self.showing, self.blank, self.frozen])
        if isinstance(screen.stage, MapStage):
            screen.stage.moved.connect(self._outline_frame)
        self._beats = BeatPlayer(self._controller, screen)
        self.showing.setChecked(True)
        self._update_cover()
        self._place(screen)
        return screen

    def _forward_key(self, event: QKeyEvent) -> None:
        application().sendEvent(self._home.focusWidget() or self._home, event)

    def _place(self, screen: PlayerWindow) -> None:
        screen.hide()
        if display := self._preferences.display(self._home.screen()):
            screen.fill(display)
        else:
            self._preferences.saved_state.restore_window(screen, _FIRST_SIZE)
            screen.setWindowState(Qt.WindowState.WindowNoState)
            screen.show()
        self.catch_up()

    def _place_again(self) -> None:
        if self.screen:
            self._place(self.screen)

    def _toggle_full_screen(self) -> None:
        if self.screen:
            self._choose_display(IN_A_WINDOW if self.screen.isFullScreen() else key_of(self.screen.screen()))

    def _closed(self) -> None:
        if self.screen and not self.screen.isFullScreen():
            self._preferences.saved_state.keep_layout(self.screen, {})
        if self._beats:
            self._beats.hold()
        self.screen = self._beats = None
        self.handouts.show(None)
        self._outline_frame()
        for command in (self.showing, self.frozen):
            command.setChecked(False)
        self._update_cover()

    def _list_displays(self) -> None:
        menu, gms = self._displays, self._home.screen()
        menu.clear()
        chosen = self._preferences.display(gms)
        for display in QGuiApplication.screens():
            size = display.size() * display.devicePixelRatio()
            text = f"{literal(display.model() or display.name() or 'Display')}, {size.width()} × {size.height()}"
            self._offer(menu, f"{text} (yours)" if display is gms else text, key_of(display), display is chosen)
            menu.actions()[-1].setEnabled(display is not gms)
        self._offer(menu, "A &window", IN_A_WINDOW, chosen is None)

    def _offer(self, menu: QMenu, text: str, display: str, chosen: bool) -> None:
        command = menu.addAction(text, partial(self._choose_display, display))
        command.setCheckable(True)
        command.setChecked(chosen)

    def _choose_display(self, name: str) -> None:
        self._preferences.saved_state.keep(display=name)
        if self.screen:
            self._place(self.screen)
        else:
            self._open()

    def _measure(self) -> None:
        panel = CalibrationPanel(self._preferences, (self.screen or self._open()).screen())
        panel.changed.connect(self._cover_or_uncover)
        self._drawer.show_panel(panel)
        self._update_cover()

    def _follow_selection(self) -> None:
        self._hide.setEnabled(self._controller.live and bool(self._controller.selection))
        self._name.setEnabled(self._controller.live and bool(self._disguised()))

    def _disguised(self) -> list[str]:
        everyone = self._controller.fight.combatants
        return [who for who in self._controller.selection if who in everyone and everyone[who].public_name]

    def _reveal_names(self) -> None:
        self._controller.edit(*(Change(who=who, values={"public_name": ""}) for who in self._disguised()))

    def _hide_or_reveal(self) -> None:
        chosen = [self._controller.fight.combatants[who] for who in self._controller.selection]
        hide = not all(each.hidden for each in chosen)
        self._controller.edit(*(Change(who=each.id, values={"hidden": hide}) for each in chosen if each.hidden != hide))
