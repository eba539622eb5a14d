"""The public interface explains its parameters."""

import inspect
import re

import pytest

import wordspace


def callables_of(name):
    """Yield a public function or class, and the public methods that the class itself defines."""
    value = getattr(wordspace, name)
    yield value
    for attribute in vars(value) if inspect.isclass(value) else ():
        method = getattr(value, attribute)
        if not attribute.startswith("_") and callable(method) and method.__module__.startswith("wordspace."):
            yield method


@pytest.mark.parametrize("name", wordspace.__all__)
def test_every_parameter_is_named_in_the_docstring(name):
    for value in callables_of(name):
        assert value.__doc__, value
        if value in (wordspace.Corpus, wordspace.WordspaceError):  # Users call neither of these.
            continue
        described = re.findall(r"^ +\**(\w+): ", value.__doc__, re.MULTILINE)
        assert not inspect.signature(value).parameters.keys() - {"self", *described}, value
