# In every stage, the dates of a user's files count for nothing: `checksums` changes when their content does.
# `basis` holds the code hash and the checksums of the settings and the files, and `--record` notes them for the scores.

job = plan.rule("prepare")


rule prepare:
    """Tokenise a corpus once, for all models."""
    input:
        text=job.files(ancient),
        checksums=job.checksums,
    output:
        made=directory("build/{study}/corpora/{key}"),
        record="build/{study}/records/prepare/{key}.json",
    log:
        "build/{study}/logs/prepare/{key}.log",
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        options=job.options,
        basis=job.basis,
    shell:
        "wordspace --record {output.record:q} {params.basis:q} {resources.mem_mb} "
        "prepare {params.options:q} -o {output.made:q} -- {input.text:q} 2>&1 | tee {log:q}"
