"""What scikit-learn passes to an estimator, as sentences and labels."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pandas import isna
from pandas.api.types import is_scalar
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from wordspace.corpus.mending import mended
from wordspace.errors import WordspaceError


class InvalidInput(WordspaceError, ValueError):
    """scikit-learn and its users expect a ValueError."""


def as_texts(X: Any) -> list[str]:
    """Take strings, or a table of one column, and mend them as `prepare` does. A missing value is an empty text."""
    if len(shape := getattr(X, "shape", ())) > 1:
        if shape[1:] != (1,):
            raise InvalidInput(f"give one column of sentences, not a table of shape {shape}")
        X = np.asarray(X, object).reshape(-1)
    if isinstance(X, str | Mapping) or not isinstance(X, Iterable):
        raise InvalidInput(f"give the sentences as a list of strings, not a {type(X).__name__}")
    texts = [text if isinstance(text, str) or not (is_scalar(text) and isna(text)) else "" for text in X]
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            advice = ", so join its tokens with spaces" if isinstance(text, list | tuple) else ""
            raise InvalidInput(f"give the sentences as a list of strings; item {number} is {repr(text)[:60]}{advice}")
    return list(map(mended, texts))


def as_classes(y: Any) -> tuple[NDArray, NDArray[np.int64]]:
    """Return the classes in order, and each label's number among them."""
    if y is None:
        raise InvalidInput("the classifier requires y to be passed, but the target y is None")
    try:
        classes, labels = np.unique(column := column_or_1d(y, warn=True), return_inverse=True)
        if (classes != classes).any():
            raise ValueError("y contains NaN")
        if len(classes) > 2:
            check_classification_targets(column)
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"give one label for each sentence, none missing: {str(error).splitlines()[0]}") from None
    return classes, labels


def for_text(tags: Tags) -> Tags:
    tags.input_tags.string, tags.input_tags.two_d_array = True, False
    return tags
