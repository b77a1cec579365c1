"""Clash styles: a card duel, on a stand-in core that is Tiltyard's own."""
