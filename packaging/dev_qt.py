"""What Qt needs from a Linux system: shared libraries and a font. Windows and macOS have them all."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import dev_system
from dev_system import SetupError

FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

# The packages that are not named after their library.
DEBIAN_PACKAGES = {
    FONT: "fonts-dejavu-core",
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def window_plugins() -> list[str]:
    """The platform plugins that Qt may open a window with. Empty when there is no display."""
    if sys.platform != "linux":
        return ["native"]
    offered = {"wayland": os.environ.get("WAYLAND_DISPLAY"), "xcb": os.environ.get("DISPLAY")}
    chosen = [name.partition(":")[0] for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    if not any(offered.values()):
        return [name for name in chosen if not name.startswith(tuple(offered))]
    return chosen or [name for name, display in offered.items() if display]


def prepare(venv: Path, plugins: list[str]) -> None:
    """Make sure that Qt can start with one of these platform plugins."""
    if sys.platform != "linux" or not (needs := missing(venv, plugins)):
        return
    why = f"Qt needs these, which this system lacks: {', '.join(needs)}."
    if not dev_system.uses_apt():
        raise SetupError(f"{why}\n{advice(needs, dev_system.family())}")
    dev_system.apt_install(sorted({debian_package(need) for need in needs}), why)
    if needs := missing(venv, plugins):
        raise SetupError(f"Qt still lacks {', '.join(needs)}. Install the packages that hold them, then try again.")


def missing(venv: Path, plugins: list[str]) -> list[str]:
    """Qt falls back from one plugin to the next, so one that loads is enough."""
    lacking = [unresolved(binaries(venv, plugin)) for plugin in plugins]
    libraries = sorted(set().union(*lacking)) if all(lacking) else []
    return libraries if has_font() else [*libraries, FONT]


def binaries(venv: Path, plugin: str) -> list[Path]:
    patterns = (f"plugins/platforms/libq{plugin}.so", "lib/libQt6Widgets.so.6", "lib/libQt6Network.so.6")
    return [path for pattern in patterns for path in venv.glob(f"lib/python*/site-packages/PySide6/Qt/{pattern}")]


def unresolved(files: list[Path]) -> set[str]:
    if not files or not shutil.which("ldd"):
        return set()
    listing = subprocess.run(["ldd", *files], capture_output=True, env=os.environ | {"LC_ALL": "C"}, check=False)
    return set(re.findall(r"(\S+) => not found", listing.stdout.decode(errors="replace")))


def has_font() -> bool:
    if shutil.which("fc-list"):
        return bool(subprocess.run(["fc-list", ":", "family"], capture_output=True, check=False).stdout.strip())
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def debian_package(need: str) -> str:
    """Debian's policy: libEGL.so.1 is in libegl1, and a name that ends in a digit takes a hyphen."""
    if need in DEBIAN_PACKAGES:
        return DEBIAN_PACKAGES[need]
    name, _, version = need.lower().replace("_", "-").partition(".so.")
    return f"{name}-{version}" if name[-1].isdigit() else name + version


def advice(needs: list[str], family: set[str]) -> str:
    def by_library(font: str) -> str:
        return shlex.join(font if need == FONT else f"{need}()(64bit)" for need in needs)

    commands = {
        "fedora": f"sudo dnf install {by_library('dejavu-sans-fonts')}",
        "suse": f"sudo zypper install {by_library('dejavu-fonts')}",
        "arch": "sudo pacman -S --needed qt6-base ttf-dejavu",  # The system's Qt brings every library with it.
    }
    for name, command in commands.items():
        if name in family:
            return f"Run this, then try again:\n  {command}"
    on_debian = shlex.join(sorted({debian_package(need) for need in needs}))
    return f"Install them, then try again. On Debian the command would be:\n  sudo apt-get install {on_debian}"
