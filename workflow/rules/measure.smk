# Measure one slow result, or all the quick ones of a table. Sums and concatenations are made in memory.
# `step` calls a function of the package. The rules that have no public command run their own step in the same way.
rule measure:
    input:
        corpora_and_spaces=job.needs("products"),
        data=job.files(ancient),
        stamp=job.stamp,
    output:
        made=f"{MADE}.json",
        record=RECORD,
    log:
        LOG,
    wildcard_constraints:
        folder="results",
    priority: job.priority
    conda:
        ENVIRONMENT
    threads: job.threads
    resources:
        mem_mb=job.memory,
        runtime=job.minutes,
    params:
        step=job.step,
        arguments=job.arguments,
        basis=job.basis,
    shell:
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} "
        "-o {output.made:q} --threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"
