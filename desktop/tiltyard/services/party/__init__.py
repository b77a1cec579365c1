"""The Party between fights: what each member carries, the stash that they share, and rest."""
