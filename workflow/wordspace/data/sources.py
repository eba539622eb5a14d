"""Where a public data set comes from, and how it is recognised."""

from typing import Annotated

from pydantic import Field, PositiveInt

from wordspace.validation import Frozen, Texts, matching

Checksum = Annotated[str, *matching("[0-9a-f]{64}", "expected a SHA-256 in lower-case hex")]
FileName = Annotated[str, *matching(r"\w[\w.-]*", "expected a plain file name")]


class Source(Frozen):
    """A public file. Mirrors repack archives, so the members can have a checksum of their own."""

    file: FileName = Field(description="The name of the result.")
    urls: Texts = Field(default=(), description="The addresses, which are tried in turn.")
    mirror_files: Texts = Field(default=(), description="The names to look for in a mirror, if not `file`.")
    bundled: bool = Field(default=False, description="The file ships with gensim.")
    sha256: Checksum | None = Field(default=None, description="The checksum of the fetched file.")
    members: str | None = Field(default=None, description="Unpack the members that match, and join them in name order.")
    first_bytes: PositiveInt | None = Field(default=None, description="Keep this much of the joined members.")
    members_sha256: Checksum | None = Field(default=None, description="The checksum of the joined members.")
    keep_archive: bool = Field(default=False, description="The result is the archive, once its members are checked.")
    training_text: bool = Field(default=False, description="The result is the sentences of SST, but for its test's.")
    bytes: PositiveInt | None = Field(default=None, description="The unpacked size, for estimating costs.")
    words: PositiveInt | None = Field(default=None, description="The words in a corpus, for estimating costs.")

    @property
    def checksum(self) -> str | None:
        return self.members_sha256 or self.sha256

    @property
    def names_in_mirror(self) -> tuple[str, ...]:
        return self.mirror_files or (self.file,)
