"""Name the commits that made each table, and find out whether the tables come from different code.

All of it is read from the stored scores, so that neither today's code nor the checkout changes what is drawn.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

from wordspace.reproduction.report.glossary import Term
from wordspace.reproduction.scores.stored import Scores, models_in


def commits(scores: Scores) -> list[str]:
    """Return the short form of each commit that ran one of the table's jobs."""
    return sorted({re.sub(r"^([0-9a-f]{7})[0-9a-f]+", r"\1", record["commit"]) for record in scores.jobs.values()})


def tables_by_commit(tables: Mapping[str, Scores]) -> list[Term]:
    """List the names of the tables under their commits, or nothing if all come from the same code.

    Many commits hold the same code, so it differs only where two tables have other hashes for one stage.
    """
    versions, names = defaultdict(set), defaultdict(list)
    for name, scores in tables.items():
        names[", ".join(commits(scores))].append(name)
        for stage, hashes in _hashes_by_stage(scores).items():
            versions[stage].add(frozenset(hashes))
    differs = any(len(found) > 1 for found in versions.values())
    return [Term(made_by, ", ".join(listed)) for made_by, listed in names.items()] if differs else []


def _hashes_by_stage(scores: Scores) -> dict[frozenset, set[str]]:
    """Group the code hashes of a table's jobs by the kinds of thing that each job makes."""
    kinds = defaultdict[str, set](set)
    for result in scores.table.results():
        kinds[scores.lineage[result.key][-1]].add(type(result))
        for model, info in models_in(result, scores[result]):
            # An engine, a stop list and a file format each bring code of their own.
            choices = map(info.get("settings", {}).get, ("engine", "stop_words"))
            kinds[model.job].add((model.made, getattr(model, "model", None), getattr(model, "format", None), *choices))
    hashes = defaultdict(set)
    for job, record in scores.jobs.items():
        hashes[frozenset(kinds[job] or [job.partition("/")[0]])].add(record["code"])
    return hashes
