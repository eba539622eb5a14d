# Collect a table's results and the records of their jobs in one file.
use rule measure as gather with:
    input:
        results=job.needs("results"),
        records=job.records,
        sources=job.files(ancient),
        stamp=job.stamp,
    wildcard_constraints:
        folder="scores",


# Draw the report, print how its numbers differ from the earlier ones, and put its files in results/<study>/.
use rule measure as publish with:
    input:
        scores=job.needs("scores"),
        stamp=job.stamp,
    output:
        made=report(
            f"{MADE}.html",
            caption="../report/study.rst",
            category="{study}",
            labels={"report": "Verdicts, tables and figures"},
        ),
        record=RECORD,
    wildcard_constraints:
        folder="pages",
