"""All jobs of all studies: what each one waits for, and whether build/ holds its work already."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.jobs.publication import ALL_TABLES, Published, results_folder
from wordspace.reproduction.products.base import DOWNLOADS, Download, Product
from wordspace.reproduction.products.checksums import checksum, digest
from wordspace.reproduction.scores.gathering import Gathered
from wordspace.reproduction.studies.loading import Config


class Job(NamedTuple):
    """The wildcards of a rule, whose output is build/STUDY/FOLDER/KEY."""

    study: str
    folder: str
    key: str


class Plan:
    def __init__(self, config: Config) -> None:
        self.config = config
        downloads = [Download(name=name, source=source) for name, source in config.sources.items()]
        self.downloads = {download.path(DOWNLOADS): download for download in downloads}
        self.download_digests = {path: digest(own.arguments()["source"]) for path, own in self.downloads.items()}
        self._products: dict[str, dict[Job, Product]] = {DOWNLOADS: _by_job(DOWNLOADS, downloads)}
        self._fingerprints: dict[Job, str] = {}
        self._checksums: dict[str, str | None] = {}

    def products(self, study: str) -> dict[Job, Product]:
        """Return all that a study can make. Its report comes once for each table, and once for them all."""
        if study not in self._products and study in self.config.studies:
            typed = self.config.studies[study]
            tables = [Gathered(table=table, downloads=self.download_digests) for table in typed.tables.values()]
            targets = {table.key: (table,) for table in tables} | {ALL_TABLES: tuple(tables)}
            reports = [
                Published(target=target, heading=typed.heading, tables=own, results=results_folder(typed.heading))
                for target, own in targets.items()
            ]
            made = [product for last in (reports[-1], *typed.models) for product in last.lineage()]
            self._products[study] = _by_job(study, [*reports, *made])
        return self._products.get(study, {})

    def product(self, job: Job) -> Product:
        if job not in self.products(job.study):
            raise WordspaceError(f"no study {job.study!r} makes {job.folder}/{job.key}")
        return self.products(job.study)[job]

    def inputs(self, job: Job) -> list[Job]:
        """List the jobs whose outputs this one reads."""
        product = self.product(job)
        made = [earlier for products in product.needs().values() for earlier in products]
        fetched = [self.downloads[path] for path in product.files if path in self.downloads]
        return [*_by_job(job.study, made), *_by_job(DOWNLOADS, fetched)]

    def targets(self) -> dict[str, tuple[str, str]]:
        """Give the name of each target, with its study and table."""
        studies = self.config.studies
        tables = {f"{name}-{table}": (name, table) for name in studies for table in studies.table_names(name)}
        return tables | {name: (name, ALL_TABLES) for name in studies}

    def target_file(self, study: str, table: str) -> str:
        """Name the output that stands for a target, once the user's own files are known to exist.

        Where a job's input is missing, Snakemake would keep the results of an earlier run and report success.
        """
        report = self.product(Job(study, Published.folder, f"page-{table}"))
        paths = {path for product in report.lineage() for path in product.files} - self.downloads.keys()
        if missing := sorted(path for path in paths if not os.path.exists(path)):
            raise WordspaceError(f"study {study}: no such file or folder: {', '.join(missing)}")
        return report.path(study)

    def expected_checksum(self, path: str) -> str | None:
        """Give the checksum that the config declares for a download, or the one that a user's file has now."""
        if path in self.downloads:
            source = self.downloads[path].source
            if source.training_text:  # it is made from the file that was checked
                return None
            return source.members_sha256 if source.members and not source.keep_archive else source.sha256
        if path not in self._checksums:
            self._checksums[path] = None
            with suppress(WordspaceError, OSError):  # Snakemake or the job will say what is wrong with it
                self._checksums[path] = checksum(path)
        return self._checksums[path]

    def fingerprint(self, job: Job) -> str:
        """Hash a job's code, settings and files, and those of all the jobs before it."""
        if job not in self._fingerprints:
            product = self.product(job)
            files = [[path, self.expected_checksum(path)] for path in product.files]
            arguments, earlier = product.step_arguments(job.study), list(map(self.fingerprint, self.inputs(job)))
            code = "" if isinstance(product, Download) else code_hash(*product.code)  # no code changes its bytes
            self._fingerprints[job] = digest([code, arguments, files, earlier])
        return self._fingerprints[job]

    def record(self, job: Job) -> dict[str, Any]:
        """Read what the job wrote about itself when it last ran here. It is empty if there is none."""
        try:
            return json.loads(Path(self.product(job).record(job.study)).read_bytes())
        except (OSError, ValueError):
            return {}

    def is_stale(self, job: Job) -> bool:
        """Say whether the job has never run here, or ran with other code, settings or files than it would now."""
        product, record = self.product(job), self.record(job)
        if isinstance(product, Published) and not product.is_intact():
            return True
        if isinstance(product, Download) and not record:  # if it was put there by hand, its readers check it
            return False
        imported = {path: found for path, found in record.get("sha256", {}).items() if path not in product.files}
        has_changed = any(self.expected_checksum(path) != found for path, found in imported.items())
        return has_changed or record.get("fingerprint") != self.fingerprint(job)


def _by_job(study: str, products: list[Any]) -> dict[Job, Product]:
    return {Job(study, product.folder, product.key): product for product in products}
