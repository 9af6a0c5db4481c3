"""The average atom: one nucleus and its Kohn-Sham electrons in the ion sphere."""
