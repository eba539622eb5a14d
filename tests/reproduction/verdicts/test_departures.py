"""A table says that its settings are the paper's only when they are."""

import pytest
from workflows import loaded

from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.departures import departures, reductions


def account(space):
    """What the jobs would have written."""
    if hasattr(space, "parts"):
        return {"parts": [account(part) for part in space.parts]}
    return {"settings": space.settings.model_dump()} if space.made == "trained" else {}


def as_if_run(table, **changes):
    table = loaded({"studies": {"papers": changes}}).studies["papers"].tables[table]
    results = {
        result.key: {"space": account(result.space)}
        | ({"settings": result.settings.model_dump()} if hasattr(result, "settings") else {})
        for result in table.results()
    }
    return Scores(table, results, {}, {}, {}, {})


def note(table, **changes):
    scores = as_if_run(table, **changes)
    return departures(scores, scores.table.rows, scores.table.results())


def no_departure():
    """The note where there is nothing to differ."""
    scores = as_if_run("garten-table1")
    return departures(scores, scores.table.rows[:1], ())


def rows(*rows, table="garten-table1"):
    return {"tables": {table: {"rows": list(rows)}}}


@pytest.mark.parametrize(
    "table", ["garten-table1", "garten-table2", "garten-table3", "norlund-table2", "norlund-table7"]
)
def test_the_study_papers_has_the_papers_settings(table):
    assert note(table) == no_departure()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (rows("glove"), ""),
        (
            rows({"label": "SG-300", "model": "sg-300"}, {"id": "dvrs-300", "label": "DVRS-300", "model": "glove"}),
            "DVRS-300",
        ),
        (rows({"id": "sg-300", "model": "cbow-300"}), "architecture cbow skipgram word2vec"),
        (rows({"label": "SG-300", "model": "sg-300", "corpus": "large"}), ""),
        (rows({"id": "add+dvrs-300+sg-300", "concat": ["dvrs-300", "sg-300"]}), ""),
        (rows({"label": "Add DVRS-300, SG-300", "add": ["dvrs-300", "sg-300"], "weights": [1, 2]}), ""),
        ({"models": {"sg-300": {"vectors": "mine.vec"}}}, "SG-300 Add"),
        (
            {"models": {"sg-300": {"keep": "both"}}},
            "keep both word SG-300 Add",
        ),
        ({"settings": {"dvrs": {"sample": 0.001}}}, "sample 0.001 DVRS"),
        ({"tables": {"garten-table1": {"split": "development"}}}, "development"),
    ],
)
def test_any_other_row_or_setting_is_named(changes, expected):
    found = note("garten-table1", **changes)
    assert all(word in found for word in expected.split()) and no_departure() not in found


def test_classifiers_and_runs_are_compared_too():
    found = note("norlund-table7", runs=3, settings={"cnn": {"filters": 5}})
    assert all(word in found for word in ("filters 5", "100", "runs 3", "CNN", "MLP"))
    mixed = rows("ri-2", {"label": "Mine", "model": "ri-2", "mlp": {"order": "shuffled"}}, table="norlund-table7")
    found = note("norlund-table7", **mixed)
    assert all(word in found for word in ("shuffled", "fixed", "Mine")) and "MLP" not in found
    updated = rows({"id": "ri-2", "model": "ri-2", "update": "vectors"}, table="norlund-table7")
    assert no_departure() not in note("norlund-table7", **updated)


def test_fewer_epochs_show_under_any_name():
    scores = as_if_run(
        "garten-table1",
        models={"short": {"train": "word2vec", "epochs": 3}},
        **rows({"id": "sg-300", "model": "short"}),
    )
    assert reductions(scores, scores.table.rows[0]) == "3 of 15 epochs"
    scores = as_if_run("norlund-table7", runs=12)
    assert not any(
        reductions(scores, scores.table.rows[0], [cell])
        for cell in scores.table.results()
        if isinstance(cell, Classification)
    )


def test_a_fit_with_fewer_epochs_is_reduced():
    scores = as_if_run("norlund-table2", settings={"simlex": {"epochs": 100}})
    assert reductions(scores, scores.table.rows[0], scores.table.results()) == "100 of 500 epochs"


@pytest.mark.parametrize("study", ["papers", "wiki2015", "smoke"])
def test_only_the_papers_own_cells_keep_the_authors_mlp(study):
    for name, table in loaded().studies[study].tables.items():
        mlps = [one.settings for one in table.results() if getattr(one, "classifier", "") == "mlp"]
        if name in ("norlund-table7", "norlund-table7-seed2"):
            assert {(mlp.order, mlp.threshold) for mlp in mlps} == {("fixed", "sgd")}
        else:
            assert {(mlp.order, mlp.threshold) for mlp in mlps} <= {("shuffled", "refitted")}


@pytest.mark.parametrize("study", ["papers", "wiki2015"])
def test_only_the_authors_mlp_stops_early_where_theta_is_learned(study):
    for table in loaded().studies[study].tables.values():
        cells = [one for one in table.results() if getattr(one, "classifier", "") == "mlp"]
        if any(cell.update == "theta" and cell.settings.order == "shuffled" for cell in cells):
            assert all(cell.settings.patience >= cell.settings.epochs for cell in cells), table.name


def test_the_twins_of_table_7_share_results_and_the_repeat_shares_no_seed():
    tables = loaded().studies["wiki2015"].tables
    keys = {name: {result.key for result in table.results()} for name, table in tables.items()}
    assert len(keys["norlund-table7-sound"] & keys["norlund-controls"]) == 4
    for name in ("norlund-table7-seed2", "norlund-table7-seed2-sound"):
        cells = [one for one in tables[name].results() if isinstance(one, Classification)]
        assert {(one.settings.seed, one.space.settings.seed) for one in cells} == {(2, 2)}
