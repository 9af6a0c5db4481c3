"""Pair potentials as short formulas. Distances are in angstrom and energies, V / k_B, in kelvin."""
