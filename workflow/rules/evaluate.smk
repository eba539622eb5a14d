job = plan.rule("evaluate")


rule evaluate:
    """Score a space on one analogy or similarity file, and keep each question's outcome."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/evaluate/{key}.json",
    log:
        "build/{study}/logs/evaluate/{key}.log",
    benchmark:
        "build/{study}/benchmarks/evaluate/{key}.tsv"
    wildcard_constraints:
        key=r"(analogies|similarity)/.+",
    priority: 1  # so that the combined spaces do not pile up on the disk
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
        "evaluate {input.space:q} {params.arguments:q} --details {output.made:q} --threads {threads} 2>&1 | tee {log:q}"


job = plan.rule("edit_strings")


rule edit_strings:
    """Answer analogies from the spelling of a space's words."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/edit_strings/{key}.json",
    log:
        "build/{study}/logs/edit_strings/{key}.log",
    benchmark:
        "build/{study}/benchmarks/edit_strings/{key}.tsv"
    wildcard_constraints:
        key=r"edits/.+",
    priority: 1  # as for evaluate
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


job = plan.rule("search")


rule search:
    """Find the best weighted concatenation of some spaces, on the development questions."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/search/{key}.json",
    log:
        "build/{study}/logs/search/{key}.log",
    benchmark:
        "build/{study}/benchmarks/search/{key}.tsv"
    wildcard_constraints:
        key=r"search/.+",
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


job = plan.rule("fit_similarity")


rule fit_similarity:
    """Fit PAR-RI's theta to word similarities, with the held-out and shuffled controls."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/fit_similarity/{key}.json",
    log:
        "build/{study}/logs/fit_similarity/{key}.log",
    benchmark:
        "build/{study}/benchmarks/fit_similarity/{key}.tsv"
    wildcard_constraints:
        key=r"simlex/.+",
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


job = plan.rule("compare_theta")


rule compare_theta:
    """Score other forms of theta on held-out word pairs."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/compare_theta/{key}.json",
    log:
        "build/{study}/logs/compare_theta/{key}.log",
    benchmark:
        "build/{study}/benchmarks/compare_theta/{key}.tsv"
    wildcard_constraints:
        key=r"theta/.+",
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


job = plan.rule("classify")


rule classify:
    """Train and test every run of one sentiment cell, a run on each thread."""
    input:
        unpack(job.inputs),
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/classify/{key}.json",
    log:
        "build/{study}/logs/classify/{key}.log",
    benchmark:
        "build/{study}/benchmarks/classify/{key}.tsv"
    wildcard_constraints:
        key=r"sentiment/.+",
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
