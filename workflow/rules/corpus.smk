rule prepare:
    """Tokenise a corpus once, for all models."""
    input:
        plan.corpus_files,
    output:
        directory("build/{study}/corpora/{corpus}"),
    log:
        "build/{study}/logs/prepare/{corpus}.log",
    benchmark:
        "build/{study}/benchmarks/prepare/{corpus}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=needs.prepare_memory,
        runtime=needs.prepare_time,
    params:
        arguments=plan.prepare_arguments,
        code=code_hash("wordspace.corpus.prepare"),
    shell:
        "wordspace prepare {params.arguments:q} -o {output:q} 2>&1 | tee {log:q}"
