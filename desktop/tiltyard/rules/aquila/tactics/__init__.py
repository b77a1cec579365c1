"""How the app plays a combatant. Tactics roll no dice, so one position always gets one answer."""
