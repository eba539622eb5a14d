# Train one model of the config on one corpus.
rule train:
    input:
        corpus=job.needs("corpus"),
        stop_list=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory(MADE),
        record=RECORD,
    log:
        LOG,
    wildcard_constraints:
        folder="vectors",
    priority: job.priority
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        model=job.model,
        options=job.options,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} train {params.model} {input.corpus:q} {params.options:q} "
        "-o {output.made:q} --threads {threads} 2>&1 | tee {log:q}"


# Train a model that is a function of the user's.
use rule measure as train_own with:
    input:
        corpus=job.needs("corpus"),
        code=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory(MADE),
        record=RECORD,
    wildcard_constraints:
        folder="own",


# Store vectors that exist already.
use rule train_own as adopt with:
    input:
        vectors=job.files(ancient),
        stamp=job.stamp,
    wildcard_constraints:
        folder="adopted",


# Make a model of the config from other models.
use rule train_own as blend with:
    input:
        spaces=job.needs("spaces"),
        corpus=job.needs("corpus"),
        stamp=job.stamp,
    wildcard_constraints:
        folder="blended",
