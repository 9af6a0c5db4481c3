"""Cold curves from an all-electron code."""
