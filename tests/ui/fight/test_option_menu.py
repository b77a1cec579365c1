from PySide6.QtWidgets import QMenu

from tiltyard.rules.core.engine.questions import Option
from tiltyard.ui.fight.sheet import option_menu

FOES = [f"Foe {number}" for number in range(6)]


def options(group, targets):
    return [Option(group, (group, each), each, target=each) for each in targets]


def test_only_an_action_with_the_same_targets_keeps_the_chosen_one(qtbot):
    qtbot.addWidget(menu := QMenu())
    given = []
    listed = [*options("Attack", FOES), *options("Bash", FOES), *options("Use item", ["Friend", *FOES])]
    option_menu.fill(menu, listed, ("Attack", "Foe 2"), given.append)
    *_, bash, use = menu.actions()
    bash.trigger()
    use.menu().actions()[0].trigger()
    assert given == [("Bash", "Foe 2"), ("Use item", "Friend")]
