# Snakemake reads this by itself, unless --workflow-profile names another.
# A killed run leaves Snakemake's lock and unfinished outputs behind. The workflow has a lock that ends with the run.
nolock: true
rerun-incomplete: true
# Jobs start by their priority. The other scheduler starts a solver for each choice.
scheduler: greedy
