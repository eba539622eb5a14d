"""The points of Norlund's Figure 1, and our agreement with them."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

from studies import tracked
from wordspace.reproduction.report import paper_profiles as module
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import kind_module
from wordspace.reproduction.report.paper_profiles import agreement, paper_profiles
from wordspace.reproduction.tables.kinds.sentiment.drawing import profile_results

TABLE = "norlund-table7"
THEIRS = paper_profiles(TABLE)
KEYS = ("theta", "paper_theta")


@pytest.fixture(scope="module")
def scores():
    return tracked("wiki2015")[1][TABLE]


@pytest.fixture(scope="module")
def exhibits(scores):
    return list(kind_module(scores).exhibits(scores, kind_module(scores).sheet(scores)))


def listing(exhibits, stem):
    return next(one.records for one in exhibits if one.stem == stem and not isinstance(one, Picture))


def test_the_caption_and_the_file_agree_with_scipy(exhibits):
    points = listing(exhibits, "norlund/figure1").set_index(["classifier", "data"]).sort_index()
    for found in listing(exhibits, "norlund/figure1.agreement").itertuples():
        own = points.loc[found.classifier, found.data]
        ours, theirs = (own.pivot(index="word", columns="position")[key].to_numpy(float) for key in KEYS)
        line = stats.linregress(ours.ravel(), theirs.ravel())
        within = stats.pearsonr(*((one - one.mean(1, keepdims=True)).ravel() for one in (ours, theirs)))[0]
        ratio = abs(theirs - 1).mean() / abs(ours - 1).mean()
        assert (found.points, found.correlation, found.correlation_within_words, found.slope, found.movement_ratio) == (
            pytest.approx((240, line.rvalue, within, line.slope, ratio), rel=1e-4)
        )
        cell = found.classifier.lower(), found.data
        pictures = (one for one in exhibits if isinstance(one, Picture) and one.learned_in)
        (caption,) = (one.caption for one in pictures if (one.learned_in.classifier, one.learned_in.score) == cell)
        assert all(number in caption for number in (f"{line.rvalue:.2f}", f"{within:.2f}", f"{line.slope:.1f}"))


def test_their_points_stand_behind_ours_on_an_axis_that_shows_them_all(exhibits):
    figure = next(one for one in exhibits if isinstance(one, Picture) and one.name_in_paper)
    figure.chart.panels[3](axes := Figure().add_subplot())
    theirs, ours, *_ = (line for line in axes.lines if not line.get_label().startswith("_"))
    assert axes.get_title() == "bad" and axes.get_ylim()[0] == 0 and 2.32 < axes.get_ylim()[1] < 2.5
    assert len(ours.get_xdata()) == 10
    drawn = dict(theirs.get_xydata().tolist())
    assert np.isnan(drawn.pop(0)) and drawn == THEIRS.points("bad") and round(drawn[1], 2) == 2.32


@pytest.mark.parametrize(("scale", "correlation", "slope"), [(0.25, 1, 4), (-1, -1, -1), (0, None, None)])
def test_a_scaled_copy_of_their_points(scores, monkeypatch, scale, correlation, slope):
    copy = {word: 1 + scale * (np.array([weights]) - 1) for word, weights in THEIRS.theta.items() if word != "tv"}
    monkeypatch.setattr(module, "learned_theta", lambda *_: copy)
    found = agreement(scores, next(iter(profile_results(scores)))[1])
    assert found[:4] == pytest.approx((220, correlation, correlation, slope))
    assert ("220" in found.summary) == bool(scale)
