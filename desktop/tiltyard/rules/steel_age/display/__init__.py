"""What a fight in Steel Age shows: cards, log lines and the glossary."""
