"""The layouts that other programs read, one to a file."""
