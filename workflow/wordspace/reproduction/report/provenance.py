"""How each result of a table was made: the commit, code hash and machine of its job and of each job before it."""

from typing import Any

from wordspace.reproduction.report.notes import corpus_name
from wordspace.reproduction.scores.stored import Scores, models_in


def table_provenance(scores: Scores) -> dict[str, Any]:
    results, jobs = {}, dict(scores.jobs)
    for result in scores.table.results():
        found, (*earlier, own) = scores[result], scores.lineage[result.key]
        models = list(models_in(result, found))
        for model, info in models:
            if model.job in jobs and "settings" in info:
                jobs[model.job] = jobs[model.job] | {key: info[key] for key in ("settings", "threads") if key in info}
        settings = {model.name: info["settings"] for model, info in models if "settings" in info}
        settings |= {"task": found["settings"]} if "settings" in found else {}
        results[result.key] = scores.jobs[own] | {"settings": settings, "made_from": earlier}
        jobs.pop(own, None)
    return {
        "corpus": corpus_name(scores),
        "seed": scores.table.seed,
        "rows": {row.label: [space.name for space in row.spaces] for row in scores.table.rows},
        "sha256": scores.sha256,
        "results": results,
        "jobs": jobs,
    }
