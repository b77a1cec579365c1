"""Everything that a GM can do, independent of the window and the command line."""
