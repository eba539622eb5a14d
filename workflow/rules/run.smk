# What a run does around its jobs: the lock, the forecast, stopping, and saying where the results are.

import atexit
import logging
import signal

from wordspace.reproduction.jobs.locking import start_run
from wordspace.reproduction.jobs.directives import job_of
from wordspace.reproduction.products.fetching import require_reachable


def tell(message):
    logger.info(message, extra={"for_user": True})


def planned(jobs, rule=None):
    """Turn Snakemake's jobs into the plan's. A target's own job has no key."""
    return [job_of(job.wildcards) for job in jobs if job.wildcards.get("key") and rule in (None, job.rule.name)]


def forecast():
    if jobs := planned(workflow.dag.needrun_jobs(exclude_finished=False)):
        yield work.forecast(jobs, local_cores() or workflow.nodes)
        for job in planned(workflow.dag.needrun_jobs(exclude_finished=False), "publish"):
            if (results := plan.product(job).results) != (usual := f"results/{job.study}"):
                yield (
                    f"This run overrides the study {job.study}, so it writes to {results}/. "
                    f"To replace {usual}/ instead, add `--config overwrite=true`."
                )


@atexit.register
def end_a_dry_run_with_its_forecast(folder=Path.cwd()):
    if workflow.dryrun and workflow.scheduler:
        os.chdir(folder)  # By now Snakemake has left any --directory, and the sizes come from its files.
        print(*forecast(), sep="\n")


def stop_on_signals(lock):
    """Snakemake would wait for the running jobs on SIGTERM, and report each of them as an error on Ctrl-C."""

    def stop(*_):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        tell("Stopped. The same command goes on from here.")
        logging.disable()
        os.close(lock)
        raise KeyboardInterrupt  # Snakemake then cancels any jobs on a cluster.

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


onstart:
    with one_line_errors():
        stop_on_signals(start_run())
        require_reachable([plan.product(job).source for job in planned(workflow.dag.needrun_jobs(), "download")])
    for line in forecast():
        tell(line)


onsuccess:
    for folder in sorted({plan.product(job).results for job in planned(workflow.dag.jobs, "publish")}):
        tell(f"The results are in {folder}/. Open README.md or index.html there.")


onerror:
    tell(f"Snakemake's whole log is {os.path.relpath(log[0])}. The same command goes on from where this run stopped.")
