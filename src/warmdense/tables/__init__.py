"""Tables for hydrodynamics codes: their grids, the `Table`, and a writer for each format."""
