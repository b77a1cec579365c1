"""The screen that the players look at, and the GM's controls for it."""
