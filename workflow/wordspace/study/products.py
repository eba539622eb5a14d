"""What every job's product tells the plan, and the two kinds of input: corpora and evaluation data."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from wordspace.cost import Cost, Size
from wordspace.data.archives import files_under
from wordspace.study.entries import Reading
from wordspace.validation import Frozen

Arguments = list[str] | dict[str, Any]  # of a public command, or of a step
BYTES_PER_WORD = 5.5  # of plain text; markup only lowers the count
PACKED = {".gz", ".bz2", ".xz", ".zip", ".tgz", ".zst", ".parquet"}
PACKING_RATIO = 4


class Product(Frozen):
    """What one job makes, at `build/STUDY/folder/key`. A key is only ever written: no code takes it apart."""

    rule: ClassVar[str]
    folder: ClassVar[str]
    suffix: ClassVar[str] = ""

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def modules(self) -> tuple[str, ...]:
        """Those whose code, with all that they import, makes it."""
        raise NotImplementedError

    def arguments(self, study: str) -> Arguments:
        """Snakemake reruns a job when these change, so they hold all that the product depends on, and nothing else."""
        raise NotImplementedError

    def cost(self, study: str, threads: int) -> Cost:
        raise NotImplementedError

    def needs(self) -> Mapping[str, Sequence["Product"]]:
        """Its inputs from other jobs of the study, by their names in the rule."""
        return {}

    def reads(self) -> Mapping[str, Sequence[str]]:
        """Its inputs that are downloads or a user's files."""
        return {}

    def threads(self, most: int) -> int:
        return 1

    @property
    def job(self) -> str:
        return f"{self.rule}/{self.key}"

    def path(self, study: str) -> str:
        return f"build/{study}/{self.folder}/{self.key}{self.suffix}"

    def record(self, study: str) -> str:
        return f"build/{study}/records/{self.job}.json"

    def lineage(self) -> Iterator["Product"]:
        """All that it is made from, and then itself."""
        for products in self.needs().values():
            for product in products:
                yield from product.lineage()
        yield self


class PreparedCorpus(Product):
    rule, folder = "prepare", "corpora"

    entry: str
    name: str
    paths: tuple[str, ...]
    reading: Reading
    expected_words: int | None = Field(default=None, exclude=True)

    @property
    def key(self) -> str:
        return self.entry

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.cli.prepare",)

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {"text": self.paths}

    def arguments(self, study: str) -> Arguments:
        # Tables take the name from the study, so that a new one retrains nothing.
        paths = [f"./{path}" if path.startswith("-") else path for path in self.paths]
        return [*paths, *flags({"name": self.entry, **self.reading.model_dump()})]

    def size(self, study: str) -> Size:
        """As it is stored, or until then from the size of its text."""
        manifest = Path(self.path(study), "wordspace.json")
        if manifest.exists():
            info = json.loads(manifest.read_bytes())["info"]
            return Size(info["words"], info["vocabulary"])
        text = min(unpacked_bytes(self.paths), self.reading.first_bytes or float("inf"))
        words = self.expected_words or round(text / BYTES_PER_WORD)
        return Size(words, round(4.6 * words**0.58))  # Heaps' law, through English Wikipedia at min-count 5

    def cost(self, study: str, threads: int) -> Cost:
        size = self.size(study)
        return Cost(0.4 * size.millions, 3 * size.words + 1000 * size.vocabulary, 5 * size.words)


class Data(Frozen):
    """Evaluation data."""

    key: str
    name: str
    path: str
    encoding: str = "utf-8"
    development: int = 0

    @property
    def file(self) -> dict[str, str]:
        """What a job needs to read it."""
        return {"path": self.path, "encoding": self.encoding}


def flags(values: Mapping[str, Any]) -> list[str]:
    """A switch stands bare when it is on, and an option is repeated for each value of a tuple."""
    given = [(key, one) for key, value in values.items() for one in (value if isinstance(value, tuple) else [value])]
    named = [(key.replace("_", "-"), value) for key, value in given if value is not None and value is not False]
    return [f"--{key}" if value is True else f"--{key}={value}" for key, value in named]


def files_of(paths: Sequence[str]) -> list[str]:
    """A folder's own time stamp does not change when a file in it does."""
    return [str(file) for path in map(Path, paths) for file in (files_under(path) if path.is_dir() else []) or [path]]


def unpacked_bytes(paths: Sequence[str]) -> int:
    files = [Path(file) for file in files_of(paths) if Path(file).is_file()]
    return sum(file.stat().st_size * (PACKING_RATIO if file.suffix.lower() in PACKED else 1) for file in files)
