"""The Balance window, and the odds in the editors."""
