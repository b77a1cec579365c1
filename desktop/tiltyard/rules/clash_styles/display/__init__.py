"""What a fight in Clash styles shows: cards, log lines and the glossary."""
