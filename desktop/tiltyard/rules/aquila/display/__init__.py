"""What a fight in Aquila shows: cards, log lines and the glossary."""
