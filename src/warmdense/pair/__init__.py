"""Pair potentials by continued-fraction regression."""
