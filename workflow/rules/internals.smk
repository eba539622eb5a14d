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


def local_cores():
    """Return None if the jobs go to a cluster, or would but for a dry run."""
    is_local = workflow.local_exec and not (workflow.dryrun and workflow.nodes)
    return workflow.resource_settings.cores if is_local else None


def cluster_jobs():
    return workflow.nodes


def limit_memory(default_mb):
    """Return the limit of --resources mem_mb, which is set to the default if the user gave none."""
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", default_mb)
    return workflow.global_resources["mem_mb"].value


def all_jobs():
    return list(workflow.dag.jobs)


def once_jobs_are_known(schedule):
    """Call `schedule` with each job that will run and those that it waits for. It returns the order of starting.

    The rules are then asked again for their threads. A job on a cluster's node keeps those that it was submitted with.
    """
    build_dag = workflow._build_dag

    def build_and_schedule():
        build_dag()
        dag = workflow.dag
        jobs = sorted(dag.needrun_jobs(), key=lambda job: (job.rule.name, *job.output))  # ties fall the same way
        order = schedule({job: list(filter(dag.needrun, dag.job_dependencies(job))) for job in jobs})
        priorities = {(job.rule.name, *job.wildcards): len(order) - place for place, job in enumerate(order)}
        for job in jobs:
            job._resources = job._scheduler_resources = None
            job.rule.priority = lambda wildcards, rulename: priorities[rulename, *wildcards]

    if workflow.is_main_process:
        workflow._build_dag = build_and_schedule


def start_jobs_by(admit):
    """Snakemake's own choice fills each core that falls free, so a job with several threads would wait to the end."""

    def select(ready, remaining, free, input_sizes):
        return admit(sorted(ready, key=lambda job: -job.priority), lambda job: job.scheduler_resources, free)

    workflow.scheduler._job_selector = select


def lift_local_rate_limit():
    """Under its default limit on the rate of jobs, Snakemake wakes once a second for each job that has ever finished.

    After a hundred jobs, that takes a sixth of a core. Only a cluster needs the limit.
    """
    limit = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
