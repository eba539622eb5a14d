"""Keep the tables in docs/ equal to the recorded figures."""

import re
from pathlib import Path
from typing import Any

PAGES = list((Path(__file__).parents[1] / "docs").glob("*.md"))
BESIDE_GENSIM = {
    "Analogies": "{analogies} / {gensim_analogies}",
    "SimLex": "{simlex} / {gensim_simlex}",
    "MEN": "{men} / {gensim_men}",
    "Within the margins": "{within_margins}",
}
# For each recorded file, its columns' headings and how a row fills them.
COLUMNS = {
    "speed": {
        "Stage": "{stage}",
        "Peer": "{peer}",
        "Threads": "{threads}",
        "Seconds": "{seconds} / {peer_seconds}",
        "Ratio": "**{ratio}×**",
        "Score": "{score} / {peer_score} {measure}",
        "Peak MB": "{peak_mb} / {peer_peak_mb}",
    },
    "accuracy": {"Model": "{model}", "Epochs": "{epochs}", **BESIDE_GENSIM},
    "width": {"Model": "{stage}", **BESIDE_GENSIM},
    "centring": {
        "Centred": "{stage}",
        "Length of the mean before: PL05, SST": "{pl05_mean_length}, {sst_mean_length}",
        "MLP: PL05": "{pl05_mlp}",
        "MLP: SST": "{sst_mlp}",
        "CNN: PL05": "{pl05_cnn}",
        "CNN: SST": "{sst_cnn}",
    },
    "scaling": {
        "Stage": "{stage}",
        "Seconds, a tenth": "{small_seconds}",
        "Seconds, all": "{large_seconds}",
        "Growth": "{growth}×",
        "Peak MB, all": "{large_peak_mb}",
    },
    "calls": {
        "Call": "{stage}",
        "Peer": "{peer}",
        "Small: ms": "{small_ms}",
        "Ratio": "**{small_ratio}×**",
        "Large: ms": "{large_ms}",
        "Its ratio": "**{large_ratio}×**",
    },
    "sentences": {
        "Features": "{stage}",
        "All examples": "{all_examples}",
        "Ten a class": "{ten_examples}",
        "Nearest example": "{nearest}",
    },
    "pretrained": {
        "Pretrained + text": "{stage}",
        "SimLex": "{simlex_before} → {simlex_after}",
        "MEN": "{men_before} → {men_after}",
        "The old classifier": "{classifier_before} → {classifier_after}",
        "Neighbours": "*{word}:* {neighbours_before} → {neighbours_after}",
    },
    "shift": {
        "Case": "{stage}",
        "Draws": "{draws}",
        "With no swap: draws that mark a word": "{draws_that_mark_with_no_swap}",
        "Share of words marked": "{marked_with_no_swap}",
        "Of 20 swapped: marked": "{swapped_beyond_noise}",
        "In the top 40": "{swapped_in_top_40}",
        "By `distance`": "{by_distance_alone}",
        "By frequency": "{by_frequency_alone}",
    },
    "threads": {
        "Model": "{stage}",
        "Seconds on 1, 2, 4, 8 and 16": "{seconds_1}, {seconds_2}, {seconds_4}, {seconds_8}, {seconds_16}",
        "Gain": "**{gain}×**",
        "Analogies on 1 and 16": "{score_1}, {score_16}",
        "gensim on 16: seconds": "{peer_seconds}",
        "its analogies": "{peer_score}",
        "its time / ours": "{ratio}",
    },
}


def with_table(page: str, name: str, rows: list[dict[str, Any]]) -> str:
    """Return `page` with a new table under the comment that names the file."""
    if name not in COLUMNS:
        return page
    columns = COLUMNS[name]
    lines = [
        list(columns),
        ["---"] * len(columns),
        *([cell.format(**row) for cell in columns.values()] for row in rows),
    ]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return re.sub(rf"(<!-- {name}\.csv -->\n)(\|.*\n)*", lambda match: match[1] + table, page)
