"""The tools for what the players think of: checks, stunts, results, free dice, notes and gear."""
