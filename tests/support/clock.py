"""Driving animations by hand. No real time passes for them, so long as no events are processed meanwhile."""

from tiltyard.ui.widgets.timeline import Timeline

FRAME = 16


def running(window):
    return [each for each in window.findChildren(Timeline) if each.is_running]


def frames(window):
    """Step a window's animations a frame at a time until they end, and yield the time gone after each."""
    for now in range(FRAME, 120_000, FRAME):
        if not (timelines := running(window)):
            return
        for each in timelines:
            if each.is_running:
                each.setCurrentTime(each.currentTime() + FRAME)
        yield now
    raise AssertionError("the animation never ends")


def run_out(window):
    """Return how long the window's animations take to end."""
    return max(frames(window), default=0)
