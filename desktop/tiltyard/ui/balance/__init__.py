"""The Balance window, which simulates a fight and its what-ifs."""
