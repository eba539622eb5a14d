"""From the config and a user's overrides to typed studies."""

from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import jsonschema
import pytest
import yaml
from helpers import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from workflows import loaded

from wordspace import WordspaceError
from wordspace.cli.prepare import prepare
from wordspace.reproduction.config.entries import PrepareOptions
from wordspace.reproduction.jobs.directives import Directives
from wordspace.reproduction.jobs.plan import Job, Plan
from wordspace.reproduction.jobs.workload import Workload
from wordspace.reproduction.studies.loading import built_in, read_overrides
from wordspace.reproduction.studies.schema import config_schema


def smoke(**changes):
    return loaded({"studies": {"smoke": changes}}).studies["smoke"]


def rows_of(*rows, **changes):
    table = {"corpus": "small", "analogies": "analogies", "rows": list(rows)}
    return smoke(tables={"own": table}, **changes).tables["own"].rows


def table7(row):
    return {"tables": {"norlund-table7": {"rows": [row]}}}


def table1(**keys):
    return {"tables": {"garten-table1": keys}}


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"setings": {}}, "unknown key 'setings'"),
        ({"threads": 65}, "threads must be less than or equal to 64"),
        ({"settings": {"cnn": {"filter": 1}}}, "settings.cnn: unknown key 'filter'"),
        ({"models": {"sg-300": {"dim": 0}}}, "models.sg-300: dim must be"),
        ({"models": {"a;b": {"train": "ri"}}}, "a name is part of file names"),
        ({"models": {"x": {"train": "bert"}}}, "unknown kind of model 'bert'; choose from dvrs"),
        ({"models": {"x": {"train": "ri", "dim": []}}}, "needs at least one value"),
        ({"models": {"x": {"train": "ri", "seed": list(range(101))}}}, "at most 100"),
        ({"data": {"sst": {"path": "{a}"}}}, "braces"),
        ({"data": {"sst": {"source": "none"}}}, "unknown source 'none'"),
        ({"corpora": {"small": {"source": "enwik8", "paths": ["x"]}}}, "either `source` or"),
        (table1(corpus="tiny"), "unknown corpus 'tiny'"),
        (table1(rowz=[]), "unknown key 'rowz'; the keys here are kind, title"),
        (table1(rows=["nothing"]), "unknown model 'nothing'"),
        (table1(rows=[{"label": "x"}]), "exactly one of"),
        (table1(rows=[{"model": "sgns", "dimm": 5}]), "unknown key 'dimm'"),
        (table1(rows=[{"concat": ["sgns", "glove"], "dim": 5}]), "unknown key 'dim'"),
        (table1(rows=[{"concat": ["sgns", "glove"], "weights": [1]}]), "one weight for each part"),
        (table1(rows=[{"model": "ri-2", "update": "theta"}]), "`update` does not apply"),
        (table7({"model": "sgns", "update": "theta"}), "Random Indexing"),
        (table7({"oracle": ["sgns", "glove"]}), "`oracle` does not apply"),
        (table7({"model": "rand", "runs": {"svm": 1}}), "unknown key 'svm'"),
        (table7({"model": "ri-2", "form": "bell"}), "needs `update: theta`"),
        (table7({"model": "ri-2", "form": "unseen"}), "needs `update: vectors`"),
        (table7({"model": "ri-2", "contexts": "sgns"}), "`contexts` needs"),
    ],
)
def test_config_mistakes_are_named(study, message):
    with pytest.raises(WordspaceError, match=message):
        smoke(**study)


KEYS = "studies defaults sources smoke enwik8 corpora small data sst models sgns tables rows source paths train"
JUNK = st.recursive(
    st.sampled_from([None, 1, "x", [], ["x"], [None]]),
    lambda inner: st.dictionaries(st.sampled_from(KEYS.split()), inner, min_size=1, max_size=1),
)
PLACES = ["", "sources", "sources.enwik8", "studies", "studies.smoke", "defaults.models.sgns", "studies.smoke.tables"]
PLACES += ["studies.smoke.corpora.small", "defaults.tables.garten-table1", "defaults.tables.garten-table1.rows"]


@settings(max_examples=40)
@given(st.sampled_from(PLACES), st.sampled_from(KEYS.split()), JUNK)
def test_any_override_is_taken_or_refused_in_one_line(place, key, value):
    for name in [key, *filter(None, reversed(place.split(".")))]:
        value = {name: value}
    try:
        assert loaded(value).studies["smoke"].tables
    except WordspaceError as error:
        assert str(error).startswith("config: ") and "\n" not in str(error)


def test_studies_override_the_defaults_and_are_frozen():
    studies = loaded({"defaults": {"settings": {"word2vec": {"sample": "1e-5"}}}}).studies
    samples = [studies[name].tables["garten-table1"].rows[2].space.settings.sample for name in ("papers", "smoke")]
    assert samples == [1e-5, 1e-3]
    assert [len(studies["papers"].tables[f"garten-table{number}"].rows) for number in (1, 2, 3)] == [10, 10, 16]
    assert all("stand-in" in table.corpus.name for table in studies["wiki2015"].tables.values())
    with pytest.raises(ValidationError, match="frozen"):
        studies["papers"].tables["garten-table1"].rows[0].label = "other"


@pytest.mark.parametrize("study", ["papers", "smoke", "wiki2015", "demo"])
@pytest.mark.parametrize("place", ["defaults", "study"])
def test_a_built_in_study_takes_a_users_files_and_calls_them_by_their_names(study, place):
    own, sst = {"corpora": {"small": {"paths": ["texts/mine.txt"]}}}, {"data": {"sst": {"path": "my/sst.zip"}}}
    overrides = {"studies": {study: own | sst}} if place == "study" else {"studies": {study: own}, "defaults": sst}
    tables = loaded(overrides).studies[study].tables
    corpus = tables["garten-table1"].corpus
    assert (corpus.name, corpus.paths, corpus.reading.first_bytes) == ("mine.txt", ("texts/mine.txt",), None)
    assert corpus.reading.tokenizer != "az"
    expected = "SST" if (study, place) == ("demo", "defaults") else "sst.zip"  # the demo sets it to null
    assert tables["norlund-table7"].datasets[1].name == expected


@pytest.mark.parametrize("name", ["vectors", "path", "paths", "source", "train", "blend"])
def test_a_name_that_is_also_a_key_erases_nothing(name):
    study = smoke(models={name: {"train": "ri"}}, corpora={name: {"paths": ["x"]}}, data={name: {"path": "x"}})
    assert {f"{name}/{name}", f"small/{name}", "large/sg-300"} <= {model.key for model in study.models}
    assert study.tables == smoke().tables


def test_other_bytes_under_a_source_never_keep_its_name():
    moved = loaded({"sources": {"enwik9": {"urls": ["elsewhere"]}}}).studies["papers"]
    assert (moved.tables["garten-table2"].corpus.name, moved.heading.overrides) == ("enwik9", ())
    other = loaded({"sources": {"enwik9": {"members_sha256": "ab" * 32}}}).studies["papers"]
    assert other.tables["garten-table2"].corpus.name == "a stand-in whose SHA-256 starts with abababababab"
    assert "enwik9" not in other.heading.about + other.heading.title
    assert other.tables["garten-table1"].corpus.name == "enwik8"


def test_a_corpus_of_two_sources_reads_both_and_keeps_no_name_if_one_is_replaced():
    corpus = loaded().studies["wiki2015"].tables["garten-table2"].corpus
    assert [Path(path).name for path in corpus.paths] == ["wiki2015.txt", "wiki2014.txt"]
    other = loaded({"sources": {"wiki2014": {"members_sha256": "ab" * 32}}}).studies["wiki2015"]
    name = "wiki2015 followed by a stand-in whose SHA-256 starts with abababababab"
    assert other.tables["garten-table2"].corpus.name == name


def test_the_example_for_a_full_dump_has_every_table_that_norlunds_claims_need():
    example = yaml.safe_load((ROOT / "examples/wikipedia/study.yaml").read_bytes())
    needed = {name for name in loaded().studies["wiki2015"].tables if name.startswith("norlund-")}
    assert needed - loaded(example).studies["wikipedia"].tables.keys() == {"norlund-glove", "norlund-table7-theta"}


def test_a_new_address_changes_a_download_only_where_no_checksum_fixes_it():
    def download(**source):
        return Plan(loaded({"sources": {"simlex": source}})).fingerprint(Job("data", "simlex", "SimLex-999.zip"))

    assert download(urls=["a"]) == download(urls=["b"], mirror_files=["c"]) != download(sha256="0" * 64)
    assert download(urls=["a"], sha256=None) != download(urls=["b"], sha256=None)


def test_a_row_can_be_added_and_can_have_its_own_corpus_weights_and_seeds():
    more = [{"concat": ["sgns", "glove"], "weights": [1, 0.5], "corpus": "large", "seeds": 3}]
    *old, new = smoke(**table1(more_rows=more)).tables["garten-table1"].rows
    assert tuple(old) == smoke().tables["garten-table1"].rows
    assert [[part.settings.seed for part in space.parts] for space in new.spaces] == [[1, 1], [2, 2], [3, 3]]
    assert (new.corpus.key, new.space.name) == ("large", "concat+sgns+glove@weights=1_0.5")


def test_a_list_is_swept_in_a_model_or_a_row_and_equal_settings_share_a_job():
    rows = rows_of({"label": "D", "model": "dvrs-300", "dim": [50, 300], "sample": [0, "1e-4"]})
    assert [(row.label, row.space.name) for row in rows] == [
        ("D, dim 50, sample 0", "dvrs-300@dim=50"),
        ("D, dim 50, sample 0.0001", "dvrs-300@dim=50@sample=0.0001"),
        ("D, dim 300, sample 0", "dvrs-300"),
        ("D, dim 300, sample 0.0001", "dvrs-300@sample=0.0001"),
    ]
    rows = rows_of({"concat": ["mine", "sgns"]}, models={"mine": {"train": "dvrs", "dim": [50, 100]}})
    assert [row.space.dim for row in rows] == [350, 400]


def test_a_twin_follows_its_table_and_a_tables_settings_name_its_models():
    tables = smoke(**table1(rows=["dvrs-300"])).tables
    names = [tables[name].rows[0].space.name for name in ("garten-table1", "garten-table1-as-written")]
    assert names == ["dvrs-300@stop_words=english", "dvrs-300"]
    assert not [name for name in smoke(tables={"garten-table1": None}).tables if "table1" in name]


def test_a_twin_has_its_tables_settings_but_for_those_that_it_changes():
    tables = smoke(**table1(settings={"dvrs": {"window": 8}})).tables
    settings = [tables[name].rows[0].space.settings for name in ("garten-table1", "garten-table1-as-written")]
    assert [(own.window, own.stop_words) for own in settings] == [(8, "english"), (8, "none")]


@pytest.mark.parametrize("seed", [1, 2, 7])
def test_a_second_seed_shares_no_job_with_the_first(seed):
    tables = loaded({"studies": {"wiki2015": {"seed": seed}}}).studies["wiki2015"].tables
    first = {
        result.key for name in ("table7", "table7-sound", "controls") for result in tables[f"norlund-{name}"].results()
    }
    for name in ("norlund-table7-seed2", "norlund-table7-seed2-sound"):
        results = tables[name].results()
        assert not first & {result.key for result in results}
        assert {getattr(result, "settings", result).seed for result in results} == {seed + 1}
        assert {row.space.settings.seed for row in tables[name].rows} == {seed + 1}


@given(
    st.fixed_dictionaries(
        {}, optional={"row": st.just(10), "model": st.just(20), "table": st.just(30), "study": st.just(40)}
    )
)
def test_a_setting_comes_from_the_row_the_model_the_table_or_the_study_in_that_order(given):
    def dim(place):
        return {"dim": given[place]} if place in given else {}

    rows = [{"model": "mine", **dim("row")}, {"concat": ["mine", "sgns"]}, "mix"]
    table = {"corpus": "small", "analogies": "analogies", "rows": rows, "settings": {"dvrs": dim("table")}}
    models = {"mine": {"train": "dvrs", **dim("model")}, "mix": {"blend": {"mine": 1}}}
    study = smoke(settings={"dvrs": dim("study")}, models=models, tables={"own": table})
    alone, joined, blended = study.tables["own"].rows
    assert alone.space.dim == min(given.values(), default=300)
    as_a_part = min((value for place, value in given.items() if place != "row"), default=300)
    assert joined.space.parts[0].dim == blended.space.parts[0].dim == as_a_part
    # Two spaces have one name, and so one folder, only if they are the same.
    plain = {model.key: model for model in study.models}
    assert blended.id == "mix" and all(plain.get(own.key, own) == own for own in (alone.space, blended.space))


def test_a_rows_encoding_is_that_of_its_vector_file():
    models = {"mine": {"vectors": "mine.vec"}}
    rows = rows_of("mine", {"model": "mine", "encoding": "cp1252"}, models=models)
    assert [(row.space.key, row.space.encoding) for row in rows] == [
        ("mine", "utf-8"),
        ("mine@encoding=cp1252", "cp1252"),
    ]


def test_config_yaml_has_the_models_of_the_papers_and_no_others():
    tables = loaded().studies["papers"].tables.values()
    used = {name for table in tables for row in table.rows for name in row.model_names}
    assert used == yaml.safe_load((ROOT / "config.yaml").read_bytes())["defaults"]["models"].keys()


def test_a_row_can_change_its_classifier():
    rows = ["rand", {"model": "rand", "label": "wider", "mlp": {"hidden": 200}}]
    cells = smoke(tables={"norlund-table7": {"rows": rows, "datasets": "sst"}}).tables["norlund-table7"].results()
    plain, wider, plain_cnn, wider_cnn = cells
    assert (plain.settings.hidden, wider.settings.hidden) == (120, 200)
    assert plain.key != wider.key and plain_cnn.key == wider_cnn.key


def test_a_row_can_give_one_classifier_fewer_runs():
    rows = [{"model": "rand", "runs": {"cnn": 1}}, {"model": "sgns", "runs": 7}]
    table = smoke(tables={"norlund-table7": {"rows": rows}}).tables["norlund-table7"]
    found = [(cell.classifier, cell.runs) for cell in table.results() if cell.data.key == "sst"]
    assert found == [("mlp", 2), ("mlp", 7), ("cnn", 1), ("cnn", 7)]


def test_the_papers_tokenizer_stays_only_with_a_built_in_source():
    def tokenizer(**small):
        overrides = {"sources": {"own": {"file": "own.txt"}}, "studies": {"smoke": {"corpora": {"small": small}}}}
        return loaded(overrides).studies["smoke"].tables["garten-table1"].corpus.reading.tokenizer

    assert tokenizer(source="enwik9") == tokenizer(source="own", tokenizer="az") == "az"
    assert tokenizer(source="own") is None


OWN = {"corpora": {"small": {"paths": "text"}}}


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({}, "papers"),
        ({"mirror": "x", "defaults": {"runs": 2}}, "papers"),
        ({"studies": {"mine": OWN}}, "mine"),
        ({"studies": {"smoke": {"runs": 3}}}, "smoke"),
        ({"studies": {"smoke": {"runs": 3}, "mine": OWN}}, "mine"),
        ({"study": "demo", "studies": {"one": OWN, "two": OWN}}, "demo"),
    ],
)
def test_with_no_target_the_study_is_the_one_that_the_overrides_are_about(overrides, expected):
    assert loaded(overrides).study == expected


@pytest.mark.parametrize("studies", [{"one": OWN, "two": OWN}, {"demo": {"runs": 3}, "smoke": {"runs": 3}}])
def test_with_several_studies_the_user_is_asked(studies):
    config = loaded({"studies": studies})
    with pytest.raises(WordspaceError, match=f"which study should run: {' or '.join(studies)}"):
        _ = config.study


def from_text(folder, *texts, options=None):
    files = [folder / f"{number}.yaml" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, encoding="utf-8")
    return read_overrides(files, options or {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 1", "0.yaml: line 3: the key 'a' is given twice"),
        ("a:\n  - {dim: 1, dim: 2}", "line 2: the key 'dim' is given twice"),
        ("2020: 1\n'2020': 2", "the key '2020' is given twice"),
        ("a: {<<: {x: 1, x: 2}}", "the key 'x' is given twice"),
        ('{\n\t"a": {"b": 1, "b": 2}\n}', "the key 'b' is given twice"),
    ],
)
def test_a_key_given_twice_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(WordspaceError, match=message):
        from_text(tmp_path, text)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "holds no keys"), (b"a: 1\n\tb: 2", "line 2"), ("a: é".encode("utf-16"), "UTF-8"), (b"a: \xe9", "UTF-8")],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "mine.yaml").write_bytes(content)
    with pytest.raises(WordspaceError, match=f"mine.yaml: .*{message}"):
        read_overrides([tmp_path / "mine.yaml"], {})


def test_merges_and_later_files_may_repeat_a_key(tmp_path):
    first = "\ufeffa: {deep: &a {<<: {x: 1, y: 1}, x: 2}}\r\nb: {<<: *a, y: 3}\r\nc: 1"
    found = from_text(tmp_path, first, "b: {x: 4}\nc: 2", options={"c": 3})
    assert found == {"a": {"deep": {"x": 2, "y": 1}}, "b": {"x": 4, "y": 3}, "c": 3}


NAMED = """
study: NAME
sources: {NAME: {file: x}}
studies:
  NAME:
    title: TITLE
    corpora: {NAME: {source: NAME, name: TITLE, keep_case: yes}}
    data: {NAME: {path: TITLE}}
    models: {NAME: {train: dvrs, sample: 1.0e-3, dim: 1_0}, both: {blend: {NAME: 0.50}}}
    tables:
      NAME:
        corpus: NAME
        title: TITLE
        similarity: NAME
        rows: [{model: NAME, label: TITLE}, {concat: [NAME, both], corpus: NAME}]
        more_rows: NAME
        twins: {NAME: {}}
"""


@pytest.mark.parametrize(
    ("name", "title"),
    [("2020", "2020"), ("007", "3.10"), ("1_000", "1:30"), ("no", "On"), ("2020-01-31", "2020-01-31"), ("0x1F", ".5")],
)
def test_names_and_titles_stay_as_they_were_typed(tmp_path, name, title):
    config = loaded(from_text(tmp_path, NAMED.replace("NAME", name).replace("TITLE", title)))
    study = config.studies[config.study]
    assert list(study.tables) == config.studies.table_names(name) == [name, f"{name}-{name}"]
    table = study.tables[name]
    assert [row.space.name for row in table.rows] == [name, f"concat+{name}+both", name]
    assert {study.heading.title, table.title, table.corpus.name, table.rows[0].label, table.similarity[0].path} == {
        title
    }
    settings = table.rows[0].space.settings
    assert (settings.sample, settings.dim, table.corpus.reading.keep_case) == (0.001, 10, True)


@pytest.mark.parametrize(("name", "message"), [("true", "put it in quotes"), ("1.5", "'1.5': a name is part of file")])
def test_a_name_that_cannot_be_one_is_refused(tmp_path, name, message):
    with pytest.raises(WordspaceError, match=message):
        loaded(from_text(tmp_path, NAMED.replace("NAME", name)))


def test_every_path_may_start_from_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "/my/home")
    rows = ["mine", "dvrs-300", "stopped", {"model": "dvrs-300", "stop_words": ["~/row"]}]
    changed = {"corpus": "c", "similarity": "d", "rows": "dvrs-300", "settings": {"dvrs": {"stop_words": "~/table"}}}
    study = {
        "corpora": {"c": {"paths": "~/text"}},
        "data": {"d": {"path": "~/pairs"}},
        "settings": {"dvrs": {"stop_words": "~/study"}},
        "models": {"mine": {"vectors": "~/vectors"}, "stopped": {"train": "dvrs", "stop_words": "~/model"}},
        "tables": {"t": {"corpus": "c", "similarity": ["d"], "rows": rows}, "changed": changed},
    }
    config = loaded({"mirror": "~/mirror", "studies": {"s": study}})
    table = config.studies["s"].tables["t"]
    adopted, *trained = (row.space for row in table.rows)
    paths = [config.mirror, *table.corpus.paths, table.similarity[0].path, adopted.file]
    paths += [space.settings.stop_words for space in trained]
    assert paths == [f"/my/home/{name}" for name in ("mirror", "text", "pairs", "vectors", "study", "model", "row")]
    assert config.studies["s"].tables["changed"].rows[0].space.settings.stop_words == "/my/home/table"


def test_the_tracked_schema_is_the_generated_one_and_fits_the_configs():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_bytes())
    assert schema == config_schema(), "run `make schema`"
    for config in (built_in(ROOT), yaml.safe_load((ROOT / "examples/kitchen/study.yaml").read_bytes())):
        jsonschema.validate(config, schema)
    for wrong in ({"setings": {}}, {"settings": {"ri": {"window": 101}}}, table1(split="train")):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"defaults": wrong}, schema)


def test_a_corpus_takes_every_option_of_prepare():
    options = {option.name: option for option in prepare.params}
    assert set(PrepareOptions.model_fields) == options.keys() - {"sources", "output", "name", "threads"}
    for name in ("format", "tokenizer"):
        assert get_args(get_args(PrepareOptions.model_fields[name].annotation)[0]) == tuple(options[name].type.choices)
    entry = {"paths": ["a.csv"], "text_field": ["title", 3], "keep_case": True, "exclude": "-*.log"}
    plan = Plan(loaded({"studies": {"smoke": {"corpora": {"small": entry}}}}))
    arguments = Directives(Workload(plan, lambda: 1)).command(
        SimpleNamespace(study="smoke", folder="corpora", key="small"), 1
    )[1:]
    given = prepare.make_context("prepare", [*arguments, "-o", "x", "a.csv"]).params
    assert (given["text_field"], given["keep_case"], given["phrases"]) == (("title", "3"), True, False)
    assert given["exclude"] == ("-*.log",)
