# Train one model of the config on one corpus, by `wordspace train`.
use rule prepare as train with:
    input:
        read=job.needs("corpus"),
        stop_list=job.files(ancient),
        stamp=job.stamp,
    wildcard_constraints:
        folder="vectors",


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
