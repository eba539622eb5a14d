job = Directives(work, "download")


rule download:
    """Fetch and verify a source. Its checksum fixes the result, so a change of code or address reruns nothing."""
    input:
        stamp=job.stamp,
    output:
        made="build/{study}/{key}",
        record="build/{study}/records/download/{key}.json",
    log:
        "build/{study}/logs/download/{key}.log",
    wildcard_constraints:
        study="data",
        key=r"[\w-]+/[^/]+",
    priority: job.priority
    localrule: True  # compute nodes often have no network
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=120,
    params:
        arguments=job.arguments,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} step wordspace.reproduction.products.fetching.download "
        "-o {output.made:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"
