import sys

import pytest

import dev

HELP = """Usage: tiltyard [OPTIONS] COMMAND

Options:
  --library FOLDER  The library.

Commands:
  list  List what the library holds, in a description that
        wraps.
  play  Play a scenario.
"""


@pytest.fixture
def steps(monkeypatch):
    """What dev.py would set up and start, in order."""
    taken = []
    monkeypatch.setattr(dev.Venv, "prepare", lambda venv, *extras: taken.append(("install", *extras)) or venv)
    monkeypatch.setattr(dev.dev_qt, "prepare", lambda venv, plugins: taken.append(("qt", *plugins)))
    monkeypatch.setattr(dev, "become", lambda command: taken.append(("start", *command[1:])) or 0)
    return taken


@pytest.mark.parametrize(
    ("arguments", "window"),
    [
        ([], True),
        (["--library", "list"], True),
        (["--library=camp", "Ambush.TILTYARD"], True),
        (["--library", "camp", "list", "weapons"], False),
        (["import", "ambush.tiltyard"], False),
        (["--help"], False),
    ],
)
def test_only_some_arguments_open_the_window(arguments, window):
    assert dev.opens_window(arguments) is window


def test_run_installs_then_checks_qt_then_starts_with_the_arguments(steps, monkeypatch):
    monkeypatch.setattr(dev.dev_qt, "window_plugins", lambda: ["xcb"])
    assert dev.main(["run", "--library", "my camp"]) == 0
    assert steps == [("install",), ("qt", "xcb"), ("start", "--library", "my camp")]


def test_a_command_with_no_window_needs_no_display(steps, monkeypatch):
    monkeypatch.setattr(dev.dev_qt, "window_plugins", list)
    assert dev.main(["run", "list", "weapons"]) == 0
    assert steps == [("install",), ("start", "list", "weapons")]


def test_with_no_display_run_says_so_and_names_the_commands_that_need_none(steps, monkeypatch, capsys):
    monkeypatch.setattr(dev.dev_qt, "window_plugins", list)
    monkeypatch.setattr(dev.subprocess, "run", lambda command, **_: dev.subprocess.CompletedProcess(command, 0, HELP))
    assert dev.main(["run"]) == 1
    first, _, *commands = capsys.readouterr().err.splitlines()
    assert "no display" in first
    assert [line.partition("dev.py ")[2] for line in commands] == ["run list ...", "run play ...", "run --help", "test"]
    assert steps == [("install",)]


def test_test_runs_every_check_and_gives_its_arguments_to_pytest_alone(steps, monkeypatch):
    checks = {}
    monkeypatch.setattr(dev, "run_checks", lambda given: checks.update(given) or 0)
    assert dev.main(["test", "-k", "press"]) == 0
    assert steps == [("install", "dev"), ("qt", "offscreen")]
    assert list(checks) == ["ruff check", "ruff format", "mypy", "import-linter", "pytest"]
    assert [name for name, command in checks.items() if command[-2:] == ["-k", "press"]] == ["pytest"]


def test_a_failed_check_fails_the_run_and_the_later_checks_still_run_offscreen(capfd, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    checks = {
        "first": [sys.executable, "-c", "raise SystemExit(3)"],
        "second": [sys.executable, "-c", "import os; print(os.environ['QT_QPA_PLATFORM'])"],
    }
    assert dev.run_checks(checks) == 1
    out, err = capfd.readouterr()
    assert out.strip() == "offscreen"
    assert err.splitlines()[-1] == "Failed: first"


@pytest.mark.parametrize(("arguments", "status"), [([], 2), (["rnu"], 2), (["--help"], 0)])
def test_anything_but_a_command_lists_the_commands(arguments, status, capsys):
    assert dev.main(arguments) == status
    listed = [line.split()[0] for line in capsys.readouterr().err.splitlines()[2:]]
    assert listed == list(dev.COMMANDS)
