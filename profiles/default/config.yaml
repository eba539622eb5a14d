# Snakemake reads this profile by itself. With it, a killed run is finished by running the same command again.
rerun-incomplete: true
nolock: true # workflow/rules/common.smk takes a lock that ends with the process
