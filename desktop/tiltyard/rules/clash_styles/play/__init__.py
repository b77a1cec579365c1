"""The rules of a fight in Clash styles."""
