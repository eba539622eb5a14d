rule evaluate:
    """Score a space on one analogy or similarity file, and keep each question's outcome."""
    input:
        space=plan.space,
        data=plan.data_files,
    output:
        "build/{study}/results/{task}/{corpus}/{space}/{data}.json",
    log:
        "build/{study}/logs/{task}/{corpus}/{space}/{data}.log",
    benchmark:
        "build/{study}/benchmarks/{task}/{corpus}/{space}/{data}.tsv"
    wildcard_constraints:
        task=r"analogies|similarity",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.evaluate_memory,
        runtime=20,
    params:
        arguments=plan.evaluate_arguments,
        code=code_hash("wordspace.tasks.evaluate"),
    shell:
        "wordspace evaluate {input.space:q} {params.arguments:q} --details {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule search:
    """Find the best weighted concatenation of some spaces, on the development questions."""
    input:
        plan.parts,
        plan.data_files,
    output:
        "build/{study}/results/search/{corpus}/search+{parts}/{data}.json",
    log:
        "build/{study}/logs/search/{corpus}/search+{parts}/{data}.log",
    benchmark:
        "build/{study}/benchmarks/search/{corpus}/search+{parts}/{data}.tsv"
    wildcard_constraints:
        parts=r"[\w+-]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.search_memory,
        runtime=60,
    params:
        arguments=plan.search_arguments,
        code=code_hash("wordspace.study.steps.search"),
    shell:
        "wordspace step study.steps.search <<<{params.arguments:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule fit_similarity:
    """Fit PAR-RI's theta to word similarities, with the held-out and shuffled controls."""
    input:
        "build/{study}/corpora/{corpus}",
        plan.data_files,
    output:
        "build/{study}/results/simlex/{corpus}/{model}/{data}.json",
    log:
        "build/{study}/logs/simlex/{corpus}/{model}/{data}.log",
    benchmark:
        "build/{study}/benchmarks/simlex/{corpus}/{model}/{data}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.simlex_memory,
        runtime=20,
    params:
        arguments=plan.simlex_arguments,
        code=code_hash("wordspace.study.steps.simlex"),
    shell:
        "wordspace step study.steps.simlex <<<{params.arguments:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule compare_theta:
    """Score other forms of theta on held-out word pairs."""
    input:
        "build/{study}/corpora/{corpus}",
        plan.theta_contexts,
        plan.data_files,
    output:
        "build/{study}/results/theta/{corpus}/{space}/{data}.json",
    log:
        "build/{study}/logs/theta/{corpus}/{space}/{data}.log",
    benchmark:
        "build/{study}/benchmarks/theta/{corpus}/{space}/{data}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.theta_memory,
        runtime=30,
    params:
        arguments=plan.theta_arguments,
        code=code_hash("wordspace.study.steps.theta"),
    shell:
        "wordspace step study.steps.theta <<<{params.arguments:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"


rule classify:
    """Train and test every run of one sentiment cell, a run on each thread."""
    input:
        plan.sentiment_sources,
        plan.data_files,
    output:
        "build/{study}/results/sentiment/{corpus}/{space}/{data}.{classifier}.{updated}.{runs}.json",
    log:
        "build/{study}/logs/sentiment/{corpus}/{space}/{data}.{classifier}.{updated}.{runs}.log",
    benchmark:
        "build/{study}/benchmarks/sentiment/{corpus}/{space}/{data}.{classifier}.{updated}.{runs}.tsv"
    conda:
        ENVIRONMENT
    threads: needs.sentiment_threads
    resources:
        mem_mb=needs.sentiment_memory,
        runtime=needs.sentiment_time,
    params:
        arguments=plan.sentiment_arguments,
        code=code_hash("wordspace.study.steps.sentiment"),
    shell:
        "wordspace step study.steps.sentiment <<<{params.arguments:q} -o {output:q} --threads {threads} 2>&1 | tee {log:q}"
