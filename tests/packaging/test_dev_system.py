import io

import pytest

import dev_system
from dev_system import SetupError


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def commands(monkeypatch):
    """What is run for an ordinary user who has sudo, and nobody at the keyboard."""
    ran = []
    monkeypatch.setattr(dev_system, "succeeds", lambda command: ran.append(command) or True)
    monkeypatch.setattr(dev_system, "is_root", lambda: False)
    monkeypatch.setattr(dev_system.shutil, "which", lambda name: name)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.delenv("CI", raising=False)
    return ran


def install():
    dev_system.apt_install(["libegl1"], "Qt needs it.")


def test_root_updates_then_installs_without_asking(commands, monkeypatch):
    monkeypatch.setattr(dev_system, "is_root", lambda: True)
    install()
    assert [(command[0], command[-1]) for command in commands] == [("env", "update"), ("env", "libegl1")]


def test_ci_uses_sudo_without_asking(commands, monkeypatch):
    monkeypatch.setenv("CI", "true")
    install()
    assert [command[0] for command in commands] == ["sudo", "sudo"]


@pytest.mark.parametrize("typed", ["\n", "Y\n", "yes\n"])
def test_a_user_is_asked_first(commands, monkeypatch, capsys, typed):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    install()
    assert "Install libegl1 with sudo?" in capsys.readouterr().err
    assert len(commands) == 2


@pytest.mark.parametrize("stdin", [Keyboard("n\n"), Keyboard(""), io.StringIO("y\n")], ids=["no", "closed", "piped"])
def test_without_a_yes_the_command_is_printed_and_nothing_is_run(commands, monkeypatch, stdin):
    monkeypatch.setattr("sys.stdin", stdin)
    with pytest.raises(SetupError, match="sudo apt-get install libegl1"):
        install()
    assert commands == []


def test_a_failed_install_gives_the_command_to_try(commands, monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setattr(dev_system, "succeeds", lambda command: False)
    with pytest.raises(SetupError, match=r"(?s)could not install.*apt-get install libegl1"):
        install()


def test_a_derivative_of_ubuntu_uses_apt(monkeypatch):
    release = {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}
    monkeypatch.setattr(dev_system.platform, "freedesktop_os_release", lambda: release)
    assert dev_system.uses_apt()
