"""Fitting and scoring the learned correction."""
