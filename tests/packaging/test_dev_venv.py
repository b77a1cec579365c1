import re
import tomllib
from pathlib import Path

import pytest

import dev
import dev_system
import dev_venv
from dev_system import SetupError
from dev_venv import Venv


class Tools:
    """Stands in for venv and pip, and leaves the files that they would."""

    def __init__(self):
        self.calls = []
        self.online = True

    def __call__(self, command):
        if "venv" in command:
            venv = Venv(Path(command[-1]).parent)
            self.calls.append("venv")
            Path(venv.program("python")).parent.mkdir(parents=True)
            Path(venv.program("python")).touch()
            (venv.path / "pyvenv.cfg").write_text(f"command = python -m venv {venv.path}\n", encoding="utf-8")
            return True
        root, bracket, extras = command[-1].partition("[")
        self.calls.append(f"pip{bracket}{extras}")
        if self.online:
            Path(Venv(Path(root)).program("tiltyard")).touch()
        return self.online


@pytest.fixture
def tools(monkeypatch):
    tools = Tools()
    monkeypatch.setattr(dev_system, "succeeds", tools)
    monkeypatch.setattr(Venv, "_starts", lambda venv, module: Path(venv.program("python")).exists())
    return tools


@pytest.fixture
def venv(tmp_path):
    root = tmp_path / "my checkout"
    (root / "packaging").mkdir(parents=True)
    (root / "pyproject.toml").write_text("project")
    (root / "packaging" / "constraints.txt").write_text("pins")
    return Venv(root)


def test_the_second_start_installs_nothing(venv, tools):
    venv.prepare().prepare()
    assert tools.calls == ["venv", "pip"]


def test_the_test_tools_are_added_once_and_then_kept(venv, tools):
    venv.prepare().prepare("dev").prepare().prepare("build").prepare("dev")
    assert tools.calls == ["venv", "pip", "pip[dev]", "pip[build,dev]"]


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/constraints.txt"])
def test_a_change_of_requirements_installs_into_the_same_environment(venv, tools, changed):
    venv.prepare()
    (venv.root / changed).write_text("newer")
    venv.prepare()
    assert tools.calls == ["venv", "pip", "pip"]


def test_a_failed_install_is_tried_again(venv, tools):
    tools.online = False
    with pytest.raises(SetupError, match="pip could not finish"):
        venv.prepare()
    tools.online = True
    venv.prepare()
    assert tools.calls == ["venv", "pip", "pip"]


def test_a_moved_checkout_gets_a_new_environment(venv, tools):
    venv.prepare()
    Venv(venv.root.rename(venv.root.with_name("elsewhere"))).prepare()
    assert tools.calls == ["venv", "pip", "venv", "pip"]


def test_an_environment_whose_python_has_gone_is_made_again(venv, tools):
    venv.prepare()
    Path(venv.program("python")).unlink()
    venv.prepare()
    assert tools.calls == ["venv", "pip", "venv", "pip"]


def test_a_half_made_environment_is_cleared(venv, tools):
    (venv.path / "lib").mkdir(parents=True)
    venv.prepare()
    assert tools.calls == ["venv", "pip"]
    assert not (venv.path / "lib").exists()


def test_debian_is_asked_for_its_venv_package(venv, tools, monkeypatch):
    monkeypatch.setattr(dev_venv.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(dev_system, "family", lambda: {"debian"})
    monkeypatch.setattr(dev_system, "apt_install", lambda packages, why: tools.calls.extend(packages))
    venv.prepare()
    assert re.fullmatch(r"python3\.\d+-venv venv pip", " ".join(tools.calls))


def test_another_system_without_ensurepip_is_told_what_it_lacks(venv, tools, monkeypatch):
    monkeypatch.setattr(dev_venv.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(dev_system, "family", lambda: {"alpine"})
    with pytest.raises(SetupError, match="lacks ensurepip"):
        venv.prepare()
    assert tools.calls == []


def test_every_requirement_is_pinned_to_a_plain_version():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((dev.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = [
        *project["dependencies"],
        *(each for extra in project["optional-dependencies"].values() for each in extra),
    ]
    pins = [line for line in Venv(dev.ROOT).constraints.read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    assert set(map(name, required)) <= set(map(name, pins))
