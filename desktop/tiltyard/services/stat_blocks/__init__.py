"""Stat blocks in and out, for every kind of every game, from the field declarations alone.

Text is cut into `lines`, and those into `marks`, each of which says what some words were understood as. Each block
then becomes a table of one row, which is planned and written as a spreadsheet's is.
"""
