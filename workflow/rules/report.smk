import json

job = plan.rule("gather")


rule gather:
    """Collect a table's results and the records of their jobs in one file."""
    input:
        results=job.needs("results"),
        records=job.records,
        sources=job.files(ancient),
    output:
        "build/{study}/scores/{key}.json",
    log:
        "build/{study}/logs/gather/{key}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        step=job.step,
        arguments=job.arguments,
        code=job.code,
    shell:
        "wordspace step {params.step} -o {output:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = plan.rule("publish")
# With the config, publishing tells which of the tables from earlier runs are no longer current.
os.environ.update(WORDSPACE_CONFIG=json.dumps([OVERRIDES, *given_config()], default=str))


rule publish:
    """Draw the report, print how its numbers differ from the earlier ones, and put its files in results/<study>/."""
    input:
        scores=job.needs("scores"),
    output:
        report(
            "build/{study}/pages/{edition}/page-{key}.html",  # a leading _ would break the caption's reST
            caption="../report/study.rst",
            category="{study}",
            labels={"report": "Verdicts, tables and figures"},
        ),
    log:
        "build/{study}/logs/publish/{key}.{edition}.log",
    wildcard_constraints:
        edition=r"\d+",
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        step=job.step,
        arguments=job.arguments,
        code=job.code,
    shell:
        "wordspace step {params.step} -o {output:q} --threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"
