"""The radial grid, the one radial equation (Dirac's, and Schrödinger's as its limit) and its levels."""
