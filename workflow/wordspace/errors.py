"""The one exception that means a fault in the input rather than in the program."""


class WordspaceError(Exception):
    """Bad input or an unusable environment. The message is one line with the file and the cause."""


class NotCovered(WordspaceError):
    """The vocabulary holds too few of an evaluation file's words for a score."""
