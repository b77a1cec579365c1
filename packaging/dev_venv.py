"""The checkout's .venv: made, mended and filled only when something has changed."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import dev_system
from dev_system import SetupError, say


class Venv:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.path = root / ".venv"
        self.constraints = root / "packaging" / "constraints.txt"
        self.stamp = self.path / "tiltyard-stamp"  # written last: the fingerprint, then the extras installed

    def program(self, name: str) -> str:
        return str(self.path / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}"))

    def prepare(self, *extras: str) -> "Venv":
        """Make sure that Tiltyard is installed, with these extras of pyproject.toml."""
        installed = self._installed_extras()
        if installed is not None and installed >= set(extras):
            return self
        if not self._is_sound():
            self._create()
        self._install(sorted({*extras, *(installed or ())}))
        return self

    def _fingerprint(self) -> str:
        parts = [bytes(self.path), (self.root / "pyproject.toml").read_bytes(), self.constraints.read_bytes()]
        return hashlib.sha256(b"\0".join(parts)).hexdigest()

    def _installed_extras(self) -> set[str] | None:
        """None if the last install is missing, unfinished or out of date."""
        stamp = _text_of(self.stamp).split()
        if stamp[:1] == [self._fingerprint()] and Path(self.program("tiltyard")).exists() and self._starts("tiltyard"):
            return set(stamp[1:])
        return None

    def _starts(self, module: str) -> bool:
        """An upgrade of the system's Python can leave the files in place and none of them usable."""
        check = f"import sys, {module}; sys.exit(sys.version_info < (3, 11))"
        try:
            done = subprocess.run([self.program("python"), "-I", "-c", check], capture_output=True, check=False)
        except OSError:
            return False
        return done.returncode == 0

    def _is_sound(self) -> bool:
        """A moved environment still starts, but its scripts point to where it was made."""
        lines = _text_of(self.path / "pyvenv.cfg").splitlines()
        made_here = any(line.startswith("command") and line.endswith(f" {self.path}") for line in lines)
        return made_here and self._starts("pip.__main__")

    def _create(self) -> None:
        _provide_ensurepip()
        say(f"Making {self.path}")
        try:
            if self.path.is_symlink() or self.path.is_file():
                self.path.unlink()
            elif self.path.exists():
                shutil.rmtree(self.path)
        except OSError as error:
            raise SetupError(f"{self.path} is damaged. Delete it, then try again ({error.strerror}).") from None
        if not dev_system.succeeds([_base_python(), "-m", "venv", str(self.path)]):
            raise SetupError(f"Python could not make {self.path}. Its own message is above.")

    def _install(self, extras: list[str]) -> None:
        say("Installing what Tiltyard needs. This takes a minute the first time.")
        self.stamp.unlink(missing_ok=True)
        project = f"{self.root}[{','.join(extras)}]" if extras else str(self.root)
        pip = [self.program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if not dev_system.succeeds([*pip, "--constraint", str(self.constraints), "--editable", project]):
            raise SetupError("pip could not finish; its own message is above. Check the connection, then try again.")
        self.stamp.write_text(" ".join([self._fingerprint(), *extras]), encoding="utf-8")


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _base_python() -> str:
    """The running Python may be that of the very environment being replaced."""
    return str(getattr(sys, "_base_executable", sys.executable))


def _provide_ensurepip() -> None:
    """Debian and Ubuntu ship this part of the standard library as a package of its own."""
    if importlib.util.find_spec("ensurepip"):
        return
    why = "This Python lacks ensurepip, which it needs to make a virtual environment."
    if not dev_system.uses_apt():
        raise SetupError(f"{why} Install your system's venv package for it, then try again.")
    dev_system.apt_install([f"python{sys.version_info.major}.{sys.version_info.minor}-venv"], why)
