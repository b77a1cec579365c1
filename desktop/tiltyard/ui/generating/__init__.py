"""The dialog that generates a whole encounter."""
