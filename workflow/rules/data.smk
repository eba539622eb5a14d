# Fetch and verify a source, as build/data/SOURCE/FILE. Its checksum fixes the result, so a change of code or address
# reruns nothing.
use rule measure as download with:
    input:
        stamp=job.stamp,
    output:
        made=MADE,
        record=RECORD,
    wildcard_constraints:
        study="data",
        folder=r"[\w-]+",
        key=r"[^/]+",
    localrule: True  # compute nodes often have no network
