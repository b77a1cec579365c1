"""What a GM can do, with no widget in sight."""
