"""A measured figure, its budget, and the table that they make."""

from dataclasses import dataclass

FRAME, LONGEST_WAIT = 0.016, 0.2  # seconds
HEADING = "| Work | Measured | Yardstick | Result | Budget | |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    yardstick: str
    result: float  # in `unit`, as is the budget
    budget: float
    unit: str = "×"
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.result >= self.budget if self.at_least else self.result <= self.budget

    def row(self) -> str:
        result = f"{self.result:.{0 if self.result >= 20 else 2}f}{self.unit}"
        budget = f"{'≥' if self.at_least else '≤'} {self.budget:g}{self.unit}"
        cells = (self.work, self.measured, self.yardstick, result, budget, "met" if self.met else "**missed**")
        return f"| {' | '.join(cells)} |"


def took(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    if seconds >= 0.001:
        return f"{seconds * 1e3:.{0 if seconds >= 0.1 else 1}f} ms"
    return f"{seconds * 1e6:.{0 if seconds >= 1e-5 else 2}f} µs"


def in_frames(work: str, seconds: float, frames: int, detail: str = "", beside: str = "") -> Figure:
    return Figure(work, took(seconds) + detail, "a frame, 16 ms" + beside, seconds / FRAME, frames, "×")
