"""The questions that the fight is waiting on."""
