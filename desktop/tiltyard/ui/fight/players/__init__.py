"""The GM's controls for the player screen and the fog."""
