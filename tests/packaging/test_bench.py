import pkgutil
from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest

from bench import __main__ as command
from bench import lines
from bench.figures import Figure, took
from bench.harness import Bench
from tiltyard.rules.core.engine.setup import start_fight


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(lines.__path__)])
def test_every_line_can_be_loaded(name):
    assert callable(import_module(f"bench.lines.{name}").measure)


@pytest.mark.parametrize(
    ("result", "at_least", "ending"),
    [(3, False, "≤ 3× | met |"), (3.1, False, "≤ 3× | **missed** |"), (2.9, True, "≥ 3× | **missed** |")],
)
def test_a_row_says_whether_its_budget_is_met(result, at_least, ending):
    assert Figure("Work", "1 s", "a loop", result, 3, at_least=at_least).row().endswith(ending)


def test_times_are_given_in_a_fitting_unit():
    assert [took(each) for each in (2.5, 0.25, 0.0025, 0.00025)] == ["2.50 s", "250 ms", "2.5 ms", "250 µs"]


@pytest.mark.parametrize(("result", "status"), [(1, 0), (4, 1)])
def test_only_the_named_lines_run_and_a_miss_is_a_failure(monkeypatch, capsys, result, status):
    def load(name):
        return SimpleNamespace(measure=lambda bench: [Figure(name, "", "", result, 3)])

    monkeypatch.setattr(command, "import_module", load)
    assert command.main(["start"]) == status
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("| bench")]
    assert [row.split()[1] for row in rows] == ["bench.lines.start"]


def test_an_unknown_line_is_refused_with_those_that_exist(capsys):
    with pytest.raises(SystemExit):
        command.main(["strat"])
    assert "start" in capsys.readouterr().err


@pytest.mark.parametrize("size", [6, 120])
def test_a_skirmish_has_two_equal_sides(tmp_path, size):
    bench = Bench(tmp_path)
    with bench.library() as library:
        fight = start_fight(bench.system.combat, bench.skirmish(library, size))
    assert list(Counter(each.side for each in fight.in_order()).values()) == [size // 2] * 2
