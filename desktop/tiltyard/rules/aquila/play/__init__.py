"""The rules of a fight in Aquila."""
