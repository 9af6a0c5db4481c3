"""Neural networks that predict first-principles pressures, and how they are scored."""
