"""The system's own packages: installed on Debian and Ubuntu, and named elsewhere."""

import os
import platform
import shlex
import shutil
import subprocess
import sys


class SetupError(Exception):
    """Something that the user must put right. The message says how."""


def say(message: str) -> None:
    """Progress goes to standard error, since standard output may be a command's JSON."""
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    """Run a set-up step, with its output on standard error."""
    try:
        return subprocess.call(command, stdout=sys.__stderr__) == 0
    except OSError as error:
        say(f"{command[0]}: {error.strerror}")
        return False


def family() -> set[str]:
    """This Linux distribution and those that it derives from. Empty on other systems."""
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return set()
    return {release["ID"], *release.get("ID_LIKE", "").split()}


def uses_apt() -> bool:
    return bool(family() & {"debian", "ubuntu"})


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def apt_install(packages: list[str], why: str) -> None:
    by_hand = f"Run this, then try again:\n  sudo apt-get update && sudo apt-get install {shlex.join(packages)}"
    say(why)
    if not (is_root() or (shutil.which("sudo") and (in_ci() or agrees(f"Install {', '.join(packages)} with sudo?")))):
        raise SetupError(by_hand)
    apt = [*([] if is_root() else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds([*apt, "update"])  # One dead third-party source fails this, and the install still works.
    if not succeeds([*apt, "install", "--yes", "--no-install-recommends", *packages]):
        raise SetupError(f"apt-get could not install them. {by_hand}")


def agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")
