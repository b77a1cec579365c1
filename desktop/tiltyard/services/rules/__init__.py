"""Running fights: in the window, from a scenario, and again after a correction."""
