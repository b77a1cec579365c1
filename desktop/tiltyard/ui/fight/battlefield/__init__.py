"""Where everyone stands: on a map, or without one."""
