"""Publishing writes and removes only its own files. A stand-in draws the report, since its content is not the point."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest
from conftest import snapshot
from helpers import ROOT

from wordspace.errors import WordspaceError
from wordspace.reproduction.report import publish as publishing
from wordspace.reproduction.report.publish import publish
from wordspace.reproduction.studies.loading import Heading

FIRST, SECOND = (ROOT / f"tests/format1/scores/{name}.json" for name in ("garten-table1", "beyond-recipe"))


def heading(title, *scores):
    return Heading(name="mine", title=title, tables=tuple(path.stem for path in scores))


def draw(study, tables, folder, *_):
    for name in ["README.md", *(f"{table}/table.csv" for table in tables)]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(study.title)


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "write_report", draw)
    monkeypatch.setattr(publishing, "compared", lambda old, new: ([], 0))
    publish(tmp_path / "mine", [FIRST], heading("old", FIRST))
    return tmp_path / "mine"


def test_other_files_and_the_folder_itself_are_left_as_they_are(results, monkeypatch):
    def draw_while_a_user_works(*arguments):
        (results / "meanwhile.txt").write_text("mine")
        draw(*arguments)

    def states():
        return [(path.lstat().st_ino, path.lstat().st_mode, path.lstat().st_ctime_ns) for path in theirs]

    theirs = [results / name for name in ("run.log", "scores/mine.json", "garten-table1/notes", ".git/refs", "link")]
    for path in theirs[:3]:
        path.write_text("mine")
    theirs[3].mkdir(parents=True)
    theirs[4].symlink_to("nowhere")
    results.chmod(0o700)
    (results / "README.md").chmod(0o600)
    before, inode = states(), results.stat().st_ino
    monkeypatch.setattr(publishing, "write_report", draw_while_a_user_works)
    publish(results, [SECOND], heading("new", SECOND))
    assert states() == before and (results / "meanwhile.txt").read_text() == "mine"
    assert (results.stat().st_ino, stat.S_IMODE(results.stat().st_mode)) == (inode, 0o700)
    assert ((results / "README.md").read_text(), stat.S_IMODE((results / "README.md").stat().st_mode)) == ("new", 0o600)


def test_a_table_that_leaves_the_study_leaves_nothing_and_one_that_did_not_run_stays(results):
    publish(results, [SECOND], heading("new", FIRST, SECOND))
    assert (results / "garten-table1/table.csv").read_text() == "new"
    publish(results, [], heading("new", SECOND))
    assert not [path for path in results.rglob("*") if "garten" in path.name]
    assert "garten" not in (results / "provenance.json").read_text()


@pytest.mark.parametrize("other", ["scores/game.json", "provenance.json", "notes.txt"])
def test_a_foreign_folder_is_refused(results, other):
    folder = results.with_name("foreign")
    (folder / "scores").mkdir(parents=True)
    for name in ("README.md", other):
        (folder / name).write_text('{"files": ["README.md"]}')
    before = snapshot(folder), folder.stat().st_mtime_ns
    for arguments in ([], [[FIRST], heading("new", FIRST)]):
        with pytest.raises(WordspaceError, match="foreign"):
            publish(folder, *arguments)
    assert (snapshot(folder), folder.stat().st_mtime_ns) == before


def test_a_lost_provenance_comes_back(results):
    before = snapshot(results)
    (results / "provenance.json").unlink()
    publish(results, [FIRST], heading("old", FIRST))
    assert snapshot(results) == before


@pytest.mark.parametrize("way", ["file", "file for a folder", "linked folder", "linked file", "scores"])
def test_nothing_changes_if_a_new_output_would_take_the_place_of_somebodys_file(results, tmp_path, way):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "file").write_text("mine")
    folder = results / "beyond-recipe"
    if way == "file":
        shutil.copy(elsewhere / "file", shutil.copytree(elsewhere, folder) / "table.csv")
    elif way == "file for a folder":
        folder.write_text("mine")
    elif way == "linked folder":
        folder.symlink_to(elsewhere)
    elif way == "scores":
        (results / "scores" / SECOND.name).write_text("mine")
    else:
        (results / "README.md").unlink()
        (results / "README.md").symlink_to(elsewhere / "file")
    before = snapshot(tmp_path)
    with pytest.raises(WordspaceError, match="did not make it"):
        publish(results, [SECOND], heading("new", FIRST, SECOND))
    assert snapshot(tmp_path) == before


def test_no_name_in_the_provenance_leads_to_another_file(results, tmp_path):
    theirs = [tmp_path / "outside", results / ".git/HEAD", results / "folder/file"]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    (results / "up").symlink_to(tmp_path)
    (results / "link").symlink_to(theirs[0])
    provenance = json.loads((results / "provenance.json").read_bytes())
    provenance["files"] += ["../outside", str(theirs[0]), "up/outside", "link", ".git/HEAD", "folder", "", "a\0"]
    (results / "provenance.json").write_text(json.dumps(provenance))
    publish(results)
    assert [path.read_text() for path in [*theirs, results / "link"]] == ["mine"] * 4


def test_a_linked_folder_of_results_stays_a_link(results):
    (link := results.with_name("link")).symlink_to(results)
    publish(link, [], heading("new", FIRST))
    assert link.is_symlink() and (results / "README.md").read_text() == "new"


@pytest.mark.parametrize("is_first", [False, True])
def test_a_kill_at_any_moment_is_finished_by_the_next_publishing(results, tmp_path, monkeypatch, is_first):
    """Before each change to the disk, the folder is copied as a kill would leave it."""
    moments, copying = [], []

    def copying_first(change):
        def changed(*arguments, **options):
            if not copying and results.exists():
                copying.append(True)
                moments.append(shutil.copytree(results, tmp_path / str(len(moments))))
                copying.clear()
            return change(*arguments, **options)

        return changed

    if is_first:
        shutil.rmtree(results)
    else:
        (results / "notes.txt").write_text("mine")
    old = snapshot(results)
    with monkeypatch.context() as patch:
        for name in ("replace", "unlink", "rmdir", "mkdir"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        publish(results, [SECOND], heading("new", SECOND))
    new = snapshot(results)
    assert len(moments) > 10 and (is_first or new[Path("notes.txt")] == b"mine")
    for moment in {tuple(sorted(snapshot(moment))): moment for moment in moments}.values():
        if not is_first:
            publish(redrawn := shutil.copytree(moment, tmp_path / f"redrawn-{moment.name}"))
            assert snapshot(redrawn) in (old, new)
        publish(moment, [SECOND], heading("new", SECOND))
        assert snapshot(moment) == new


def test_publishing_prints_the_numbers_that_changed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(publishing, "write_report", draw)
    original = ROOT / "tests/format1/scores/norlund-table7.json"
    publish(tmp_path / "mine", [original], heading("old", original))
    scores = json.loads(original.read_bytes())
    for run in next(iter(scores["results"].values()))["runs"]:
        run["test"] = 0.75
    (tmp_path / original.name).write_text(json.dumps(scores))
    publish(tmp_path / "mine", [tmp_path / original.name], heading("old", original))
    assert "69.4111 -> 75.0000" in capsys.readouterr().out
