# wordspace run --slurm [STUDY], or in a clone: snakemake --workflow-profile workflow/profiles/slurm [STUDY]
# Each rule declares its threads, memory and time. Add your account and partition below if the cluster needs them.
executor: slurm
jobs: 100
cores: 16 # the most that one job asks for
latency-wait: 60
# These three are those of profiles/default/, which this profile replaces.
nolock: true
rerun-incomplete: true
scheduler: greedy
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
