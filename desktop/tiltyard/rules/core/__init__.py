"""What every game shares: declared fields, the table, the field of battle and the shape of a fight."""
