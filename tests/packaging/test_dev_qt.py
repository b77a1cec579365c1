import subprocess
from types import SimpleNamespace

import pytest

import dev_qt
import dev_system
from dev_system import SetupError


@pytest.fixture
def linux(monkeypatch, tmp_path):
    """A Debian system, whose ldd reports what `lacks` lists for each plugin."""
    system = SimpleNamespace(lacks={}, fonts=b"DejaVu Sans", family={"debian"}, installed=[], venv=tmp_path)
    plugins = tmp_path / "lib/python3.11/site-packages/PySide6/Qt/plugins/platforms"
    plugins.mkdir(parents=True)
    for plugin in ("xcb", "wayland", "offscreen"):
        (plugins / f"libq{plugin}.so").touch()

    def run(command, **_):
        if command[0] == "fc-list":
            return subprocess.CompletedProcess(command, 0, system.fonts)
        lacking = system.lacks.get(command[1].stem.removeprefix("libq"), [])
        lines = ["\tlibc.so.6 => /lib/libc.so.6 (0x7f00)", *(f"\t{name} => not found" for name in lacking)]
        return subprocess.CompletedProcess(command, 0, "\n".join(lines).encode())

    def apt_install(packages, why):
        system.installed += packages
        system.lacks, system.fonts = {}, b"DejaVu Sans"

    monkeypatch.setattr(dev_qt, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(dev_qt, "subprocess", SimpleNamespace(run=run))
    monkeypatch.setattr(dev_qt, "shutil", SimpleNamespace(which=lambda name: name))
    monkeypatch.setattr(dev_system, "family", lambda: system.family)
    monkeypatch.setattr(dev_system, "apt_install", apt_install)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    return system


@pytest.mark.parametrize(
    ("environment", "plugins"),
    [
        ({}, []),
        ({"QT_QPA_PLATFORM": "xcb"}, []),
        ({"QT_QPA_PLATFORM": "vnc:port=5901"}, ["vnc"]),
        ({"DISPLAY": ":0"}, ["xcb"]),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, ["wayland", "xcb"]),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0", "QT_QPA_PLATFORM": "xcb"}, ["xcb"]),
    ],
)
def test_the_display_decides_the_plugins(linux, monkeypatch, environment, plugins):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert dev_qt.window_plugins() == plugins


def test_debian_gets_the_missing_libraries_and_a_font(linux):
    linux.lacks, linux.fonts = {"xcb": ["libxcb-cursor.so.0", "libEGL.so.1"]}, b""
    dev_qt.prepare(linux.venv, ["xcb"])
    assert linux.installed == ["fonts-dejavu-core", "libegl1", "libxcb-cursor0"]


@pytest.mark.parametrize("plugins", [["offscreen"], ["wayland", "xcb"]])
def test_nothing_is_installed_for_a_plugin_that_is_not_needed(linux, plugins):
    linux.lacks = {"xcb": ["libxcb-cursor.so.0"]}
    dev_qt.prepare(linux.venv, plugins)
    assert linux.installed == []


def test_a_library_that_is_still_missing_afterwards_is_named(linux, monkeypatch):
    linux.lacks = {"xcb": ["libodd.so.1"]}
    monkeypatch.setattr(dev_system, "apt_install", lambda packages, why: None)
    with pytest.raises(SetupError, match="still lacks libodd"):
        dev_qt.prepare(linux.venv, ["xcb"])


@pytest.mark.parametrize(
    ("family", "command"),
    [
        ({"rocky", "fedora"}, "sudo dnf install 'libEGL.so.1()(64bit)'"),
        ({"opensuse-leap", "suse"}, "sudo zypper install 'libEGL.so.1()(64bit)'"),
        ({"arch"}, "sudo pacman -S"),
        ({"gentoo"}, "apt-get install libegl1"),
    ],
)
def test_other_systems_are_given_the_command(linux, family, command):
    linux.lacks, linux.family = {"xcb": ["libEGL.so.1"]}, family
    with pytest.raises(SetupError) as refusal:
        dev_qt.prepare(linux.venv, ["xcb"])
    assert command in str(refusal.value)
    assert linux.installed == []


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libGL.so.1", "libgl1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgssapi_krb5.so.2", "libgssapi-krb5-2"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_library_gives_the_name_of_its_debian_package(library, package):
    assert dev_qt.debian_package(library) == package


def test_without_fontconfigs_tools_the_font_folders_are_searched(monkeypatch, tmp_path):
    monkeypatch.setattr(dev_qt, "shutil", SimpleNamespace(which=lambda name: None))
    monkeypatch.setattr(dev_qt, "FONT_FOLDERS", (str(tmp_path / "absent"), str(tmp_path)))
    assert not dev_qt.has_font()
    (tmp_path / "sans.ttf").touch()
    assert dev_qt.has_font()
