rule download:
    """Fetch and verify a source. Its checksum fixes the result, so a change of code reruns nothing."""
    output:
        "build/data/{source}/{file}",
    log:
        "build/data/_logs/{source}/{file}.log",
    benchmark:
        "build/data/_benchmarks/{source}/{file}.tsv"
    wildcard_constraints:
        file=r"[^/]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=120,
    params:
        arguments=plan.download_arguments,
    shell:
        "wordspace step study.steps.download <<<{params.arguments:q} -o {output:q} 2>&1 | tee {log:q}"
