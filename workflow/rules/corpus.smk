job = plan.rule("prepare")


rule prepare:
    """Tokenise a corpus once, for all models."""
    input:
        unpack(job.inputs),
    output:
        made=directory("build/{study}/corpora/{key}"),
        record="build/{study}/records/prepare/{key}.json",
    log:
        "build/{study}/logs/prepare/{key}.log",
    benchmark:
        "build/{study}/benchmarks/prepare/{key}.tsv"
    wildcard_constraints:
        key=r"[^/]+",
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        arguments=job.arguments,
        modules=job.modules,
        code=job.code,
    shell:
        "wordspace --record {output.record:q} {params.modules} {resources.mem_mb} "
        "prepare {params.arguments:q} -o {output.made:q} 2>&1 | tee {log:q}"
