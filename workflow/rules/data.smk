rule download:
    """Fetch and verify a source. Its checksum fixes the result, so a change of code or address reruns nothing."""
    output:
        "build/data/{source}/{file}",
    log:
        "build/data/_logs/{source}/{file}.log",
    wildcard_constraints:
        file=r"[^/]+",
    localrule: True  # compute nodes often have no network
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=120,
    params:
        arguments=plan.source,
    shell:
        "wordspace step wordspace.reproduction.products.steps.download -o {output:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"
