"""Declared data: fields, kinds of library entry, traits, and a game's catalog of them."""
