"""How a fight will go. Worker processes import this package, so it gathers nothing: import its modules by name."""
