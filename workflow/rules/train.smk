rule train:
    """Train one model of the config on one corpus."""
    input:
        "build/{study}/corpora/{corpus}",
    output:
        directory("build/{study}/vectors/{corpus}/{model}"),
    log:
        "build/{study}/logs/train/{corpus}/{model}.log",
    benchmark:
        "build/{study}/benchmarks/train/{corpus}/{model}.tsv"
    conda:
        ENVIRONMENT
    threads: plan.train_threads
    resources:
        mem_mb=needs.train_memory,
        runtime=needs.train_time,
    params:
        arguments=plan.train_arguments,
        code=plan.train_code,
    shell:
        "wordspace train {params.arguments:q} {input:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule adopt:
    """Read a user's existing vectors."""
    input:
        plan.vector_files,
    output:
        directory("build/{study}/adopted/{model}"),
    log:
        "build/{study}/logs/adopt/{model}.log",
    benchmark:
        "build/{study}/benchmarks/adopt/{model}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.adopt_memory,
        runtime=60,
    params:
        arguments=plan.adopt_arguments,
        code=code_hash("wordspace.study.steps.adopt"),
    shell:
        "wordspace step study.steps.adopt <<<{params.arguments:q} -o {output:q} 2>&1 | tee {log:q}"


rule blend:
    """Make a model of the config from other models."""
    input:
        plan.blend_parts,
    output:
        directory("build/{study}/blended/{corpus}/{model}"),
    log:
        "build/{study}/logs/blend/{corpus}/{model}.log",
    benchmark:
        "build/{study}/benchmarks/blend/{corpus}/{model}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.blend_memory,
        runtime=20,
    params:
        arguments=plan.blend_arguments,
        code=code_hash("wordspace.study.steps.blend"),
    shell:
        "wordspace step study.steps.blend <<<{params.arguments:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule combine:
    """Add or concatenate spaces. The result is large and quick to make, so it is kept only until it is scored."""
    input:
        plan.parts,
    output:
        temp(directory("build/{study}/combined/{corpus}/{method}+{parts}")),
    log:
        "build/{study}/logs/combine/{corpus}/{method}+{parts}.log",
    benchmark:
        "build/{study}/benchmarks/combine/{corpus}/{method}+{parts}.tsv"
    wildcard_constraints:
        method=r"concat|add",
        parts=r"[\w+-]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.combine_memory,
        runtime=10,
    params:
        code=code_hash("wordspace.spaces.combination"),
    shell:
        "wordspace combine {input:q} --method {wildcards.method} -o {output:q} 2>&1 | tee {log:q}"
