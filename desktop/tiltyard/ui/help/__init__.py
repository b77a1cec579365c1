"""The list of commands, the manual, and their menu. Only `menu` and `topics` are imported at the start."""
