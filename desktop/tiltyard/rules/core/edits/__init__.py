"""The edits that the GM can make to a running fight of any game."""
