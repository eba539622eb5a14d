"""What every job's product tells the plan, and the kinds of input: downloads, corpora and evaluation data."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from wordspace.cost import Cost, Size
from wordspace.data.archives import files_under
from wordspace.data.sources import Source
from wordspace.reproduction.config.entries import PrepareOptions
from wordspace.validation import Frozen

DOWNLOADS = "data"
BYTES_PER_WORD = 5.5  # of plain text; markup only lowers the count
PACKED = {".gz", ".bz2", ".xz", ".zip", ".tgz", ".zst", ".parquet"}
PACKING_RATIO = 4


class Product(Frozen):
    """What one job makes, at `build/STUDY/folder/key`. A key is only ever written: no code takes it apart."""

    rule: ClassVar[str]
    folder: ClassVar[str]
    suffix: ClassVar[str] = ""
    step: ClassVar[str]  # the function that its rule calls
    runs_users_code: ClassVar[bool] = False

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def code(self) -> tuple[str, ...]:
        """Name the functions that make it, for the code hash."""
        return (self.step,)

    def arguments(self) -> dict[str, Any]:
        """Give all that it depends on besides its inputs, and nothing else, since a change reruns the job."""
        return {}

    def step_arguments(self, study: str) -> dict[str, Any]:
        """Give all that its function is called with: the arguments, and the paths of its inputs."""
        paths = {name: [product.path(study) for product in own] for name, own in self.needs().items() if own}
        return self.arguments() | {name: own[0] if name == "corpus" else own for name, own in paths.items()}

    def cost(self, study: str, threads: int) -> Cost:
        raise NotImplementedError

    def needs(self) -> Mapping[str, Sequence["Product"]]:
        """Give its inputs from other jobs of the study, by their names in its rule and its function."""
        return {}

    def reads(self) -> Mapping[str, Sequence[str]]:
        """Give the downloads and the user's files that it reads, by what a message would call them."""
        return {}

    def threads(self, most: int) -> int:
        """Say how many threads it can use, if the study allows `most`."""
        return 1

    @property
    def stage(self) -> str:
        """What a message calls its code."""
        return self.rule

    @property
    def files(self) -> list[str]:
        return [path for paths in self.reads().values() for path in paths]

    @property
    def inputs(self) -> dict[str, list[str]]:
        return {name: [product.job for product in products] for name, products in self.needs().items()}

    @property
    def job(self) -> str:
        return f"{self.rule}/{self.key}"

    def path(self, study: str) -> str:
        return f"build/{study}/{self.folder}/{self.key}{self.suffix}"

    def record(self, study: str) -> str:
        return f"build/{study}/records/{self.folder}/{self.key}.json"

    def lineage(self) -> Iterator["Product"]:
        """Yield all that it is made from, and then itself."""
        for products in self.needs().values():
            for product in products:
                yield from product.lineage()
        yield self


class Download(Product):
    """A public file. All studies share it, so its jobs stand under a name that no study can have."""

    rule = "download"
    step = "wordspace.reproduction.products.fetching.download"

    name: str
    source: Source

    @property
    def key(self) -> str:
        return self.source.file

    @property
    def folder(self) -> str:  # type: ignore[override]
        return self.name

    def arguments(self) -> dict[str, Any]:
        """Give the keys that fix its bytes. Where a checksum does, the addresses are not among them."""
        left_out = {"bytes", "words", *(["urls", "mirror_files"] if self.source.checksum else [])}
        return {
            "name": self.name,
            "source": self.source.model_dump(mode="json", exclude=left_out, exclude_defaults=True),
        }

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(0, 0, self.source.bytes or 0)


class PreparedCorpus(Product):
    rule, folder = "prepare", "corpora"
    step = "wordspace.cli.prepare.prepare"

    entry: str
    name: str
    paths: tuple[str, ...]
    reading: PrepareOptions
    expected_words: int | None = Field(default=None, exclude=True)

    @property
    def key(self) -> str:
        return self.entry

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the corpus {self.entry}": self.paths}

    def arguments(self) -> dict[str, Any]:
        # Tables take the name from the study, so that a new one retrains nothing.
        return {"name": self.entry, **self.reading.model_dump(mode="json")}

    def size(self, study: str) -> Size:
        """Take the size from the stored corpus, or until that exists from the size of its text."""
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
    """A file or folder of evaluation data."""

    key: str
    name: str
    path: str
    encoding: str = "utf-8"
    development: int = 0
    is_small: bool = False


def unpacked_bytes(paths: Sequence[str]) -> int:
    files = [file for path in map(Path, paths) if path.exists() for file in files_under(path)]
    return sum(file.stat().st_size * (PACKING_RATIO if file.suffix.lower() in PACKED else 1) for file in files)
