"""Plots only: arrays in, figure out."""
