"""What every window and dialog is built on: its title, its keys, its order of Tab, and what it remembers."""
