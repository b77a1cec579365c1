"""The rules of a fight in Reclaimers."""
