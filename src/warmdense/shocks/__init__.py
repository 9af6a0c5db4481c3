"""Waves in matter: shocks, ramps and releases, and what they do at an interface."""
