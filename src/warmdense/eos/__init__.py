"""The equation of state that users query: the shipped model, mixtures, tables and Hugoniots."""
