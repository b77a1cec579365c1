"""What a fight in Reclaimers shows: cards, log lines and the glossary."""
