rule gather:
    """Collect a table's results and their provenance in one file."""
    input:
        plan.table_results,
        plan.table_sources,
    output:
        "build/{study}/scores/{table}.json",
    log:
        "build/{study}/logs/gather/{table}.log",
    benchmark:
        "build/{study}/benchmarks/gather/{table}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=10,
    params:
        arguments=plan.gather_arguments,
        code=code_hash("wordspace.study.steps.gather"),
    shell:
        "wordspace step study.steps.gather <<<{params.arguments:q} -o {output:q} 2>&1 | tee {log:q}"


rule publish:
    """Draw the report, print how its numbers differ from the tracked ones, and replace results/<study>/ whole."""
    input:
        plan.published_scores,
    output:
        folder=directory("build/{study}/report/{table}"),
        page=report(
            "build/{study}/pages/page-{table}.html",  # a leading _ would break the caption's reST
            caption="../report/study.rst",
            category="{study}",
            labels={"report": "Verdicts, tables and figures"},
        ),
    log:
        "build/{study}/logs/publish/{table}.log",
    benchmark:
        "build/{study}/benchmarks/publish/{table}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        arguments=plan.publish_arguments,
        code=report_code(),
    shell:
        "wordspace step report.step <<<{params.arguments:q} -o {output.folder:q} 2>&1 | tee {log:q}; "
        "cp {output.folder:q}/index.html {output.page:q}"


rule restore:
    """Put back a published file that was deleted."""
    input:
        f"build/{{study}}/report/{ALL_TABLES}",
    output:
        "results/{study}/{file}",
    log:
        "build/{study}/logs/restore/{file}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=100,
        runtime=1,
    shell:
        "cp {input:q}/{wildcards.file:q} {output:q} 2>&1 | tee {log:q}"
