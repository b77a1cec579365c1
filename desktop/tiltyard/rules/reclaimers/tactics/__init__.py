"""How the app plays a combatant. It weighs exact odds, and rolls no dice. Tiltyard's own."""
