"""The two papers, as the ACL Anthology lists them."""

from typing import NamedTuple


class Citation(NamedTuple):
    subject: str
    authors: str
    year: int
    title: str
    venue: str
    pages: str
    doi: str

    @property
    def address(self) -> str:
        return f"https://doi.org/{self.doi}"


CITATIONS = (
    Citation(
        "DVRS, and what combining it with word2vec gains",
        "Justin Garten, Kenji Sagae, Volkan Ustun and Morteza Dehghani",
        2015,
        "Combining Distributed Vector Representations for Words",
        "Proceedings of the 1st Workshop on Vector Space Modeling for Natural Language Processing",
        "95–101",
        "10.3115/v1/W15-1513",
    ),
    Citation(
        "Random Indexing with learned context windows (PAR-RI)",
        "Tobias Norlund, David Nilsson and Magnus Sahlgren",
        2016,
        "Parameterized context windows in Random Indexing",
        "Proceedings of the 1st Workshop on Representation Learning for NLP",
        "166–173",
        "10.18653/v1/W16-1619",
    ),
)
