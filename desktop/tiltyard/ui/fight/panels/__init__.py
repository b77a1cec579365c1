"""Tools that open beside the map, and never block the fight."""
