"""The rules of a fight in Pendragon."""
