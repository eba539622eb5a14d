job = plan.rule("train")


rule train:
    """Train one model of the config on one corpus."""
    input:
        unpack(job.inputs),
    output:
        made=directory("build/{study}/vectors/{key}"),
        record="build/{study}/records/train/{key}.json",
    log:
        "build/{study}/logs/train/{key}.log",
    benchmark:
        "build/{study}/benchmarks/train/{key}.tsv"
    wildcard_constraints:
        key=r"[^/]+/[^/]+",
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
        "train {params.arguments:q} {input.corpus:q} -o {output.made:q} --threads {threads} 2>&1 | tee {log:q}"


job = plan.rule("adopt")


rule adopt:
    """Read a user's existing vectors."""
    input:
        unpack(job.inputs),
    output:
        made=directory("build/{study}/adopted/{key}"),
        record="build/{study}/records/adopt/{key}.json",
    log:
        "build/{study}/logs/adopt/{key}.log",
    benchmark:
        "build/{study}/benchmarks/adopt/{key}.tsv"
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
        "step {params.modules} -o {output.made:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = plan.rule("blend")


rule blend:
    """Make a model of the config from other models."""
    input:
        unpack(job.inputs),
    output:
        made=directory("build/{study}/blended/{key}"),
        record="build/{study}/records/blend/{key}.json",
    log:
        "build/{study}/logs/blend/{key}.log",
    benchmark:
        "build/{study}/benchmarks/blend/{key}.tsv"
    wildcard_constraints:
        key=r"[^/]+/[^/]+",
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
        "step {params.modules} -o {output.made:q} --threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = plan.rule("combine")


rule combine:
    """Add or concatenate spaces. The result is large and quick to make, so it is kept only until it is scored."""
    input:
        unpack(job.inputs),
    output:
        made=temp(directory("build/{study}/combined/{key}")),
        record="build/{study}/records/combine/{key}.json",
    log:
        "build/{study}/logs/combine/{key}.log",
    benchmark:
        "build/{study}/benchmarks/combine/{key}.tsv"
    wildcard_constraints:
        key=r"[^/]+/[^/]+",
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
        "combine {input.parts:q} {params.arguments:q} -o {output.made:q} 2>&1 | tee {log:q}"
