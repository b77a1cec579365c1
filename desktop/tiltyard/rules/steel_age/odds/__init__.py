"""Exact odds. Every number comes from the functions that the steps use; only the dice are counted, not thrown."""
