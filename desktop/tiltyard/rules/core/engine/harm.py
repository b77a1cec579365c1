"""How badly someone has come out of a fight, in terms that every game shares."""

UNHURT, WOUNDED, DOWN, DYING, DEAD = range(5)  # the Dying are down, and may yet be saved or lost

FULL = 999  # as the default of a combatant's Health: whatever their full Health is. `refresh` brings it down
