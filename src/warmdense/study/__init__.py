"""What the Snakemake workflow needs from the package."""
