"""The rules of a fight in Steel Age."""
