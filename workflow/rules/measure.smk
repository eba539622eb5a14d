job = plan.rule("measure")


rule measure:
    """Run one measurement of wordspace/study/measurements/ on one set of data, with the spaces or corpus it needs."""
    input:
        spaces=job.needs("spaces"),
        corpus=job.needs("corpus"),
        data=job.files(ancient),
        checksums=job.checksums,
    output:
        made="build/{study}/results/{key}.json",
        record="build/{study}/records/measure/{key}.json",
    log:
        "build/{study}/logs/measure/{key}.log",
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
        "wordspace --record {output.record:q} {params.basis:q} {resources.mem_mb} "
        "step {params.step} {input.spaces:q} --corpus={input.corpus:q} --data={input.data:q} -o {output.made:q} "
        "--threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"
