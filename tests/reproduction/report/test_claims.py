"""Claims as data: a study's own, a paper's, and a further paper's."""

import json
import shutil

import pandas as pd
import pytest
import yaml
from helpers import ROOT
from workflows import loaded

from studies import TRACKED, report, tracked
from wordspace import WordspaceError
from wordspace.reproduction import papers
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.pages import write_report
from wordspace.reproduction.scores.loading import load_scores
from wordspace.reproduction.studies.loading import Heading
from wordspace.reproduction.verdicts.departures import what_ran


def rewritten(folder, name, change):
    """The tracked scores of one smoke table, with its description changed."""
    stored = json.loads((ROOT / f"results/smoke/scores/{name}.json").read_bytes())
    change(stored["table"])
    (folder / "scores.json").write_text(json.dumps(stored))
    return load_scores(folder / "scores.json")


def measurements(shown):
    records = pd.DataFrame(record for card in shown.cards for record in card.records())
    return records.drop(columns="comparison")


def test_relabelling_every_row_changes_no_verdict_and_no_published_number(tmp_path):
    def relabel(table):
        for number, row in enumerate(table["rows"]):
            row["label"] = f"Row {number}"

    heading, tables, _ = tracked("smoke")
    before, after = report("smoke"), Outline(heading, {name: rewritten(tmp_path, name, relabel) for name in tables}, {})
    pd.testing.assert_frame_equal(measurements(before), measurements(after))
    assert {"for", "unclear"} <= set(measurements(after)["comparison_verdict"])
    for old, new in zip(before.displays, after.displays, strict=True):
        assert old.sheet.records.filter(like="paper_").equals(new.sheet.records.filter(like="paper_"))


def test_a_rows_id_is_what_it_is_made_of_and_not_its_label():
    rows = [
        {"label": "Any", "model": "sg-300"},
        {"model": "sg-300", "corpus": "large"},
        {"concat": ["dvrs-300", "sg-300"]},
        {"model": "dvrs-300", "dim": [5, 6]},
        {"id": "mine", "model": "glove"},
    ]
    table = loaded({"studies": {"smoke": {"tables": {"garten-table1": {"rows": rows}}}}}).studies["smoke"].tables
    expected = ["sg-300", "sg-300#2", "concat+dvrs-300+sg-300", "dvrs-300@dim=5", "dvrs-300@dim=6", "mine"]
    assert table["garten-table1"].row_ids() == table["garten-table1-cbow"].row_ids() == expected


def test_a_row_of_other_models_keeps_its_id_and_a_swept_weight_is_part_of_one():
    rows = ["sg-300", {"concat": ["dvrs-300", "sg-300"], "weights": [[0.5, 2], 1]}]
    typed = {"rows": rows, "instead": {"sg-300": "cbow-300"}, "twins": None}
    table = (
        loaded({"studies": {"smoke": {"tables": {"garten-table1": typed}}}}).studies["smoke"].tables["garten-table1"]
    )
    assert table.row_ids() == ["sg-300", *(f"concat+dvrs-300+sg-300@weight={weight}" for weight in (0.5, 2.0))]
    assert [row.model_names[-1] for row in table.rows] == ["cbow-300"] * 3
    assert [row.space.weights for row in table.rows[1:]] == [(0.5, 1), (2, 1)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"instead": {"sg-301": "cbow-300"}}, "unknown model 'sg-301'"),
        ({"instead": {"sg-300": "cbow-301"}}, "unknown model 'cbow-301'"),
        ({"rows": [{"add": ["sg-300", "glove"], "weights": [[1, 2], [1, 2]]}]}, "only one of the `weights`"),
        ({"rows": [{"add": ["sg-300", "glove"], "weights": [[0, 1], 0]}]}, "not all 0"),
    ],
)
def test_a_bad_exchange_or_sweep_is_an_error(typed, message):
    with pytest.raises(WordspaceError, match=message):
        loaded({"studies": {"smoke": {"tables": {"garten-table1": typed}}}})


def test_the_published_effects_come_from_the_papers_tables():
    cards = {card.key.partition(".")[2]: card for card in report("smoke").cards}
    effects = {key: [one.theirs for one in card.judgement.comparisons] for key, card in cards.items()}
    assert effects["small-parts"][:2] == pytest.approx([39 - 23, 39 - 30])
    assert effects["gain-by-size"][0] == pytest.approx(9 - 3)
    assert effects["best-for-cnn"][-1] == pytest.approx(83.44 - 81.77)
    assert effects["algorithm-over-window"][0] == pytest.approx(64 - 40.9 - (64 - 59.4))


@pytest.mark.parametrize("study", TRACKED)
def test_each_reading_counts_only_cells_that_ran_with_its_settings(study):
    tables, seen = tracked(study)[1], set()
    for card in report(study).cards:
        for finding in (one for one in card.judgement.findings if one.name):
            for cell in (cell for one in finding.comparisons for cell in one.cells):
                scores = tables[cell.tables[0]]
                ran = what_ran(scores, [scores.table.row(cell.row)])
                seen |= {(finding.name, one.ours["stop_words"]) for one in ran if one.kind == "dvrs"}
    further = {own for name, own in seen if "every word" in name or "paragraphs" in name}
    assert seen >= {("with a stop list", "english"), ("with no stop list", "none")} and further <= {"english-az"}
    assert len(seen) == len(dict(seen))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"compare": {"row": "sg-301", "minus": "dvrs-300"}}, "claims.mine: table garten-table1: unknown row 'sg-301'"),
        ({"compare": {"row": "SG-300"}}, "unknown row 'SG-300'; choose from dvrs-300"),
        ({"table": "other"}, "unknown table 'other'"),
        ({"table": []}, "needs a `table` and a `row`"),
        ({"score": "simlex"}, "unknown score 'simlex'"),
        ({"compare": {"row": "sg-300", "minus": "sg-300"}}, "a cell with itself"),
        ({"compare": {"row": "sg-300", "minus": {"score": "semantic"}}}, "the same thing on the same data"),
        ({"within": 1, "above": 0}, "give `within`, or else"),
        ({"table": "norlund-table7", "compare": {"row": "glove", "score": "sst"}}, "`classifier` is missing"),
        ({"table": "beyond-search"}, "cannot cite a table of `kind: search`"),
        ({"compare": {"row": "sg-300", "minus_the_gap": ["sg-300", "dvrs-300"]}}, "needs `minus`"),
        ({"equal_frequency": True}, "needs a `profile`"),
        ({"premise": {"statement": "P", "table": "garten-table1", "compare": {"row": "x"}}}, "unknown row 'x'"),
        ({"table": "twice"}, "give each of them an `id`"),
    ],
)
def test_a_claim_that_cannot_be_judged_is_an_error(keys, message):
    claim = {"statement": "So", "table": "garten-table1", "compare": {"row": "sg-300", "minus": "dvrs-300"}} | keys
    twice = {"corpus": "small", "analogies": "analogies", "rows": [{"model": "sg-300", "dim": 9}, "sg-300", "dvrs-300"]}
    with pytest.raises(WordspaceError, match=message):
        loaded({"studies": {"smoke": {"claims": {"mine": claim}, "tables": {"twice": twice}}}})


@pytest.fixture
def paper_folder(tmp_path, monkeypatch):
    """A copy of the papers' folder, to change."""
    monkeypatch.setattr(papers, "FOLDER", shutil.copytree(papers.FOLDER, tmp_path / "papers"))
    papers.built_in_papers.cache_clear()
    yield papers.FOLDER
    papers.built_in_papers.cache_clear()


def test_a_papers_claim_that_names_a_missing_row_is_an_error(paper_folder):
    file = paper_folder / "garten/claims.yaml"
    file.write_text(file.read_text(encoding="utf-8").replace("dvrs-order", "dvrs-odor"), encoding="utf-8")
    with pytest.raises(WordspaceError, match=r"papers/garten: claims.context-and-order.*unknown row 'dvrs-odor'"):
        loaded().studies["papers"]


def test_a_further_paper_is_one_folder(paper_folder, tmp_path):
    rows = [{"models": ["dvrs-300"], "numbers": [0.5]}, {"models": ["sg-300"], "numbers": [0.4]}]
    table = {"short_name": "Table 9", "corpus": "a novel", "decimals": 1, "rows": rows}
    paper = {
        "name": "Third",
        "citation": dict.fromkeys(("subject", "authors", "title", "venue", "pages", "doi"), "x") | {"year": 2000},
        "tables": {"third-table9": table | {"columns": ["overall"]}},
        "settings": {"dvrs-300": {"train": "dvrs", "dim": 100}, "sg-300": {"train": "word2vec"}},
        "claims": {
            "lead": {
                "statement": "DVRS leads",
                "source": "section 1",
                "table": "third-table9",
                "compare": {"row": "dvrs-300", "minus": "sg-300"},
            }
        },
    }
    (paper_folder / "third").mkdir()
    (paper_folder / "third/paper.yaml").write_text(yaml.safe_dump(paper))
    scores = rewritten(tmp_path, "garten-table2", lambda table: table.update(name="third-table9"))
    write_report(Heading(name="s", title="S", tables=[scores.name]), {scores.name: scores}, out := tmp_path / "out", {})
    (claim,) = pd.read_csv(out / "claims.csv").itertuples()
    ours = pd.read_csv(out / "third/table9.csv", index_col="model")
    assert (claim.paper, claim.paper_difference, claim.other_settings) == ("Third", 10, "yes")
    assert claim.difference == pytest.approx(100 * (ours["overall"]["DVRS-300"] - ours["overall"]["SG-300"]), abs=0.02)
    assert ours["paper_overall"]["SG-300"] == "0.4"


def test_a_table_whose_rows_have_no_vectors_is_drawn(tmp_path):
    scores = rewritten(tmp_path, "beyond-recipe", lambda table: table.update(rows=table["rows"][1:]))
    (display,) = Outline(Heading(name="s", title="S", tables=[scores.name]), {scores.name: scores}, {}).displays
    assert list(display.sheet.records["simlex_spearman"]) == ["not applicable"]
