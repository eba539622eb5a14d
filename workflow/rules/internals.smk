# All use of the parts of Snakemake that are not public. Check each function before raising the bound in pyproject.toml.

from snakemake.settings.types import DeploymentMethod


def let_killed_runs_resume():
    """Act as --rerun-incomplete and --nolock do, under any profile. Snakemake's lock would outlive a killed run."""
    execute = workflow.execute

    # These settings do not exist yet while the Snakefile is read.
    def execute_resuming(*arguments, **options):
        workflow.dag_settings.force_incomplete = True
        workflow.execution_settings.lock = False
        return execute(*arguments, **options)

    workflow.execute = execute_resuming


def uses_conda():
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def given_config():
    """Return the files of --configfile and the values of --config."""
    return workflow.config_settings.configfiles, workflow.config_settings.config


def output_is_brief():
    return "wordspace" in workflow.output_settings.log_handler_settings


def capacity():
    """Return the number of cores of a local run, and the number of jobs that a cluster may run at once."""
    return (workflow.cores, None) if workflow.local_exec else (None, workflow.nodes)


def all_jobs():
    return list(workflow.dag.jobs)


def jobs_to_run():
    return list(workflow.dag.needrun_jobs())


def lift_local_rate_limit():
    """Under its default limit on the rate of jobs, Snakemake wakes once a second for each job that has ever finished.

    After a hundred jobs, that takes a sixth of a core. Only a cluster needs the limit.
    """
    limit = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
