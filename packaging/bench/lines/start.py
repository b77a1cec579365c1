"""From a new process to a drawn window, and the memory used by then."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.figures import Figure, took
from bench.harness import Bench

PROGRAM = Path(__file__).parent.parent / "first_paint.py"
TIMES = 7


def measure(bench: Bench) -> Iterator[Figure]:
    library = str(bench.library_folder(10_000))
    # The first of each fills the bytecode cache, and is not counted.
    pairs = [(start(bench, library), start(bench)) for _ in range(1 + TIMES)][1:]
    (seconds, whole, wait, memory), (bare_seconds, _, _, bare_memory) = (
        map(median, zip(*runs, strict=True)) for runs in zip(*pairs, strict=True)
    )
    empty = "an empty PySide6 window"
    measured = f"{took(seconds)} (the editor follows at {took(whole)}; meanwhile a key waits {took(wait)} at most)"
    yield Figure("Start, 10,000 creatures", measured, f"{empty}, {took(bare_seconds)}", seconds / bare_seconds, 3)
    if memory:
        yield Figure("Memory by then", f"{memory:.0f} MB", f"{empty}, {bare_memory:.0f} MB", memory, 200, " MB")


def start(bench: Bench, *library: str) -> tuple[float, float, float, float]:
    cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bench.folder / "bytecode")}
    began = time.time()
    printed = subprocess.check_output([sys.executable, "-P", PROGRAM, *library], env=os.environ | cache, timeout=120)
    drawn, cpu_drawn, whole, cpu_whole, wait, cpu_wait, memory = map(float, printed.split())
    return (cpu_drawn, cpu_whole, cpu_wait, memory) if bench.cpu else (drawn - began, whole - began, wait, memory)
