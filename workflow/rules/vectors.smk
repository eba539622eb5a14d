job = Directives(work, "train")


rule train:
    """Train one model of the config on one corpus."""
    input:
        corpus=job.needs("corpus"),
        stop_list=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory("build/{study}/vectors/{key}"),
        record="build/{study}/records/train/{key}.json",
    log:
        "build/{study}/logs/train/{key}.log",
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


job = Directives(work, "train_own")


rule train_own:
    """Train a model that is a function of the user's."""
    input:
        corpus=job.needs("corpus"),
        code=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory("build/{study}/own/{key}"),
        record="build/{study}/records/train_own/{key}.json",
    log:
        "build/{study}/logs/train_own/{key}.log",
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
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} --corpus={input.corpus:q} "
        "-o {output.made:q} --threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = Directives(work, "adopt")


rule adopt:
    """Store vectors that exist already."""
    input:
        vectors=job.files(ancient),
        stamp=job.stamp,
    output:
        made=directory("build/{study}/adopted/{key}"),
        record="build/{study}/records/adopt/{key}.json",
    log:
        "build/{study}/logs/adopt/{key}.log",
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
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} --data={input.vectors:q} "
        "-o {output.made:q} <<<{params.arguments:q} 2>&1 | tee {log:q}"


job = Directives(work, "blend")


rule blend:
    """Make a model of the config from other models."""
    input:
        spaces=job.needs("spaces"),
        corpus=job.needs("corpus"),
        stamp=job.stamp,
    output:
        made=directory("build/{study}/blended/{key}"),
        record="build/{study}/records/blend/{key}.json",
    log:
        "build/{study}/logs/blend/{key}.log",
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
        "wordspace --job {params.basis:q} {resources.mem_mb} step {params.step} {input.spaces:q} "
        "--corpus={input.corpus:q} -o {output.made:q} --threads {threads} <<<{params.arguments:q} 2>&1 | tee {log:q}"
