"""Measure the speed budgets, and print them as a Markdown table."""

import argparse
import gc
import os
import pkgutil
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import lines
from bench.figures import HEADING
from bench.harness import Bench
from tiltyard.cli import tune_garbage_collector


def main(arguments: list[str]) -> int:
    known = [module.name for module in pkgutil.iter_modules(lines.__path__)]
    parser = argparse.ArgumentParser("python packaging/dev.py bench", description=__doc__)
    parser.add_argument("lines", nargs="*", metavar="LINE", help=f"only these, of: {', '.join(known)}")
    parser.add_argument("--cpu", action="store_true", help="on a busy machine: count CPU time, which omits the disk")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.lines if name not in known]:
        parser.error(f"there is no line called {unknown[0]}; choose from {', '.join(known)}")
    print(conditions(options.cpu), HEADING, sep="\n\n", flush=True)
    tune_garbage_collector()
    missed = 0
    with TemporaryDirectory(prefix="tiltyard-bench-") as folder:
        bench = Bench(Path(folder), options.cpu)
        for name in options.lines or known:
            gc.collect()  # as the app does when it is idle
            for figure in import_module(f"{lines.__name__}.{name}").measure(bench):
                print(figure.row(), flush=True)
                missed += not figure.met
    print(f"\nBudgets missed: {missed}." if missed else "\nEvery budget is met.")
    return 1 if missed else 0


def conditions(cpu: bool) -> str:
    screen = "with no display" if os.environ.get("QT_QPA_PLATFORM") == "offscreen" else "in real windows"
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    return f"{machine}, Python {platform.python_version()}, {screen}, by {'CPU time' if cpu else 'the wall clock'}."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
