"""The library window, where a GM prepares."""
