"""Exact odds. Totals and outcomes come from the functions that the steps call; the dice are counted, not thrown."""
