"""From config.yaml to the files and arguments of each job. Snakemake imports this, so it needs no NumPy."""
