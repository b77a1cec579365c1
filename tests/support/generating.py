"""Generating encounters with so few runs that a test is quick."""

from tiltyard.services.generating import proposals


def use_few_runs(monkeypatch):
    for name in ("SEARCH_RUNS", "FRESH_RUNS", "MOST_TURNS"):
        monkeypatch.setattr(proposals, name, 3)
