"""Readers of outside tables, and downloads with checksums."""
