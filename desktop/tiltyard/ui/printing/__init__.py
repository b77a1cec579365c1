"""Stat cards and encounter pages, on paper or as a PDF."""
