"""The corpus formats. Each reader turns decoded chunks into visible text with a paragraph on each line."""

from typing import Literal, get_args

Documents = Literal["text", "lines", "html", "markdown", "xml", "subtitles", "email", "wikipedia", "wikiextractor"]
Records = Literal["jsonl", "csv", "parquet", "arrow"]
Format = Literal[Documents, Records]
FORMATS, WITH_FIELDS = get_args(Format), get_args(Records)
