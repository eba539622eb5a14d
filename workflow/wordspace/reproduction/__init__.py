"""The reproduction: studies, the jobs that run them, and their reports. It stands on the library.

It knows nothing of Snakemake. docs/architecture.md says what each folder is for, in the order of their imports.
"""
