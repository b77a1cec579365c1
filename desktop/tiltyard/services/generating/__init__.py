"""Generating encounters: `bands` picks the foes, `drafts` places them, and `proposals` tunes and saves them."""
