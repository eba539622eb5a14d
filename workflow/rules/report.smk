job = Directives(work, "gather")


rule gather:
    """Collect a table's results and the records of their jobs in one file."""
    input:
        results=job.needs("results"),
        records=job.records,
        sources=job.files(ancient),
        stamp=job.stamp,
    output:
        made="build/{study}/scores/{key}.json",
        record="build/{study}/records/gather/{key}.json",
    log:
        "build/{study}/logs/gather/{key}.log",
    priority: job.priority
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        step=job.step,
        arguments=job.arguments,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} "
        "-o {output.made:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = Directives(work, "publish")


rule publish:
    """Draw the report, print how its numbers differ from the earlier ones, and put its files in results/<study>/."""
    input:
        scores=job.needs("scores"),
        stamp=job.stamp,
    output:
        made=report(
            "build/{study}/pages/page-{key}.html",  # a leading _ would break the caption's reST
            caption="../report/study.rst",
            category="{study}",
            labels={"report": "Verdicts, tables and figures"},
        ),
        record="build/{study}/records/publish/{key}.json",
    log:
        "build/{study}/logs/publish/{key}.log",
    priority: job.priority
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        step=job.step,
        arguments=job.arguments,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} "
        "-o {output.made:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"
