"""How the package reads and writes files."""
