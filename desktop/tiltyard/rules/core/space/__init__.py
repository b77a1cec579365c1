"""Where combatants stand: boards, grids, walls, paths and fog, or no map at all."""
