"""What a fight shows: cards, log lines, explanations, and what the players may know."""
