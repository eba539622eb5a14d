# In every stage, the dates of a user's files count for nothing. A job's `stamp` is new when its code, its settings or
# the content of its files has changed. `--job` checks that the job rests on the planned `basis`, and writes its record.


# Tokenise a corpus once, for all models. The command is the public one, with the study's settings as its options.
rule prepare:
    input:
        read=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory(MADE),
        record=RECORD,
    log:
        LOG,
    wildcard_constraints:
        folder="corpora",
    priority: job.priority
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        command=job.command,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} "
        "{params.command:q} -o {output.made:q} -- {input.read:q} 2>&1 | tee {log:q}"
