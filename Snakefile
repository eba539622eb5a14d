# Norlund et al. 2016 and Garten et al. 2015, from raw Wikipedia to the papers' tables.
#
# snakemake --cores N                            the study `papers` of config.yaml
# snakemake --cores N demo                       a study of workflow/studies/
# snakemake --cores N wiki2015-garten-table1     one table of a study
# snakemake --cores N --configfile mine.yaml     the study of your own file

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/run.smk"
include: "workflow/rules/measure.smk"  # first, since other rules take its command
include: "workflow/rules/data.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        file_of_target(),


for target, (study, table) in TARGETS.items():

    rule:
        name:
            target
        input:
            file_of_target(study, table),
