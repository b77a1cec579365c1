"""Steel Age: the combat chapter, one rule to a module."""
