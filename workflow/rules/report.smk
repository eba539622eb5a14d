job = plan.rule("gather")


rule gather:
    """Collect a table's results and their provenance in one file."""
    input:
        unpack(job.inputs),
    output:
        "build/{study}/scores/{key}.json",
    log:
        "build/{study}/logs/gather/{key}.log",
    benchmark:
        "build/{study}/benchmarks/gather/{key}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        arguments=job.arguments,
        code=job.code,
    shell:
        "wordspace step wordspace.study.steps.gather -o {output:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = plan.rule("publish")


rule publish:
    """Draw the report, print how its numbers differ from the tracked ones, and replace results/<study>/ whole."""
    input:
        unpack(job.inputs),
    output:
        folder=directory("build/{study}/report/{key}"),
        page=report(
            "build/{study}/pages/page-{key}.html",  # a leading _ would break the caption's reST
            caption="../report/study.rst",
            category="{study}",
            labels={"report": "Verdicts, tables and figures"},
        ),
    log:
        "build/{study}/logs/publish/{key}.log",
    benchmark:
        "build/{study}/benchmarks/publish/{key}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        arguments=job.arguments,
        code=job.code,
    shell:
        "wordspace step wordspace.report.step -o {output.folder:q} <<<{params.arguments:q} 2>&1 | tee {log:q}; "
        "cp {output.folder:q}/index.html {output.page:q}"


rule restore:
    """Put back a published file that was deleted."""
    input:
        report=plan.report_for,
    output:
        "results/{folder}/{file}",
    log:
        "build/_restored/{folder}/{file}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=100,
        runtime=1,
    shell:
        "cp {input.report:q}/{wildcards.file:q} {output:q} 2>&1 | tee {log:q}"
