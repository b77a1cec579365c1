"""What a fight in Pendragon shows: cards, log lines and the glossary."""
