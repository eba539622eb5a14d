"""The page as a reader uses it, from a file, in both browsers and at the widths of a phone and a desktop."""

import json

import pandas as pd
import pytest
from browsers import browser
from numpy.testing import assert_allclose

from studies import AWKWARD, OWN, TRACKED, redrawn

SCREENS = ((390, 844), (1280, 800))
ALL = "((selector, within = document) => [...within.querySelectorAll(selector)])"
IN_VIEW = """((element) => {
    const box = element.getBoundingClientRect();
    return element.checkVisibility() && box.top >= -1 && box.bottom <= innerHeight && box.height > 0;
})"""
MISFITS = f"""[
    ...{ALL}("html, .room, th, td").filter((one) => !one.closest("thead") && one.scrollWidth > one.clientWidth + 1),
    ...{ALL}("table, figure, img, svg text").filter((one) => {{
        const box = one.getBoundingClientRect();
        return box.left < 0 || box.right > document.documentElement.clientWidth;
    }}),
].map((one) => one.outerHTML.slice(0, 200))"""
# The figures' type is of 9 points, which are 12 pixels at an image's own width.
TYPE_SIZES = f'{ALL}("figure img").map((one) => 12 * one.width / one.naturalWidth)'


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def window(request, tmp_path_factory):
    with browser(request.param, tmp_path_factory.mktemp(request.param)) as tab:
        yield tab


@pytest.fixture
def tab(window):
    window.errors.clear()
    yield window
    assert not window.errors


@pytest.fixture
def visit(tab, tmp_path_factory):
    def open_page(study, fragment="", screen=SCREENS[0]):
        folder = redrawn(study, tmp_path_factory)
        tab.resize(*screen)
        tab.open((folder / "index.html").as_uri() + fragment)
        tab.until('document.querySelector("#remarks li, #profiles svg") !== null')
        return folder

    return open_page


@pytest.mark.parametrize("study", ["wiki2015", OWN])
def test_all_fits_the_screen_and_every_link_leads_somewhere(tab, visit, study):
    folder = visit(study, "#explorer=good,bad,the,and,of,but")
    assert (folder / "index.html").stat().st_size < 3e6
    ids, links = tab.value(
        f'[{ALL}("[id]").map((one) => one.id), {ALL}("[href]").map((one) => one.getAttribute("href"))]'
    )
    assert len(ids) == len(set(ids))
    outside = set(links) - {f"#{name}" for name in ids} - {"data:,"}
    assert [link.startswith("https://doi.org/") for link in outside] == [True] * (0 if study == OWN else 2)
    assert tab.value(f'{ALL}("[src]").every((one) => one.src.startsWith("data:") && one.naturalWidth > 0)')
    assert tab.value(f'{ALL}("link:not([rel=icon])").length') == 0
    tab.value(f'{ALL}("details").forEach((one) => one.open = true)')
    for screen in SCREENS:
        tab.resize(*screen)
        assert tab.value(MISFITS) == []
        sizes = tab.value(TYPE_SIZES)
        assert min(sizes) >= 9.5 and max(sizes) < 16
        tab.value("scrollTo(0, 1e6)")
        assert tab.value(f'{ALL}(".bar button, nav a").some({IN_VIEW})')
    # On a desktop, all tables keep their columns.
    assert tab.value(f'{ALL}(".room table").every((one) => getComputedStyle(one).display == "table")')
    if study == OWN:
        assert tab.value(f'{ALL}("#tables-mine tbody th").map((one) => one.textContent)') == list(AWKWARD.values())
    else:
        tab.value(f'{ALL}("header details").forEach((one) => one.open = false)')  # as a reader first sees it
        for screen in SCREENS:
            tab.resize(*screen)
            tab.value("scrollTo(0, 0)")
            assert tab.value(f'{ALL}("h1, .citations li, .corpora, #article h2").map({IN_VIEW})') == [True] * 5


@pytest.mark.parametrize(("study", "screen"), list(zip(TRACKED, SCREENS, strict=True)), ids=str)
def test_every_verdict_leads_to_its_table(tab, visit, study, screen):
    claims = pd.read_csv(visit(study, screen=screen) / "claims.csv").query("comparison_verdict != 'not run'")
    followed = tab.value(f"""(async () => {{
        const found = [];
        for (const claim of {ALL}(".claim:has(td a)")) {{
            claim.querySelector("summary").click();
            const link = {ALL}("td a", claim).at(-1), shown = link.checkVisibility();
            link.click();
            await new Promise((resolve) => addEventListener("hashchange", resolve, {{ once: true }}));
            const cell = document.querySelector(".exhibit td:target");
            found.push(shown && {IN_VIEW}(cell) && (link.text == "table" || cell.textContent.startsWith(link.text)));
            claim.open = false;
        }}
        return found;
    }})()""")
    assert followed == [True] * claims["claim"].nunique()
    to_figure = tab.value(f"""{ALL}(".claim:has(a[href^='#figure-norlund-figure1'])").length""")
    assert to_figure == claims[claims["unit"] == "θ"]["claim"].nunique() > 0


@pytest.mark.parametrize(("study", "is_coloured"), [("wiki2015", True), ("smoke", False)])
def test_a_trials_verdicts_have_no_colour(tab, visit, study, is_coloured):
    visit(study)
    assert tab.value(f'new Set({ALL}(".verdict").map((one) => getComputedStyle(one).color)).size > 1') == is_coloured


def tab_to(tab, selector):
    """Some abbreviations are stops on the way."""
    for _ in range(10):
        tab.press("Tab")
        if tab.value(f'document.activeElement.matches("{selector}")'):
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_the_keyboard_goes_from_the_contents_to_a_cell_and_back(tab, visit):
    visit("smoke")
    tab.press("Tab", "Tab", "Enter")
    tab_to(tab, "nav a[href='#verdicts']")
    tab.press("Enter")
    tab.until('document.activeElement.id == "verdicts" && !document.querySelector("nav").checkVisibility()')
    tab.press("Tab", "Enter")
    tab_to(tab, "#claim-2 td a")
    tab.press("Enter")
    tab.until(f'document.activeElement.matches("#garten-table1 td:target") && {IN_VIEW}(document.activeElement)')
    assert tab.value(f'{ALL}("td.compared").length') == 2
    tab.value("history.back()")
    tab.until(f'document.activeElement.matches("#claim-2[open] td a") && {IN_VIEW}(document.activeElement)')


def follow(tab, action):
    tab.value(f'new Promise((resolve) => {{ addEventListener("hashchange", resolve, {{ once: true }}); {action}; }})')


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_back_returns_to_the_same_line_though_a_fold_has_opened_above_it(tab, visit, screen):
    visit("smoke", "#tables", screen)
    tab.value(f'(window.link = {ALL}("#norlund-table7 .links a[title]")[0]).scrollIntoView({{ block: "center" }})')
    top = tab.value("link.getBoundingClientRect().top")
    for away in ("link.click()", "history.forward()"):
        follow(tab, away)
        assert tab.value(f'document.querySelector(".claim:target").open && !{IN_VIEW}(link)')
        follow(tab, "history.back()")
        tab.until(f"Math.abs(link.getBoundingClientRect().top - {top}) < 2")


def test_an_abbreviation_opens_by_touch_and_by_key(tab, visit):
    visit("smoke", "#claim-1")
    shown = f'{IN_VIEW}(document.getElementById("meaning")) && document.getElementById("meaning").textContent'
    tab.value('(window.met = document.querySelector("#verdicts-norlund + * abbr")).scrollIntoView({ block: "center" })')
    name, meaning, box = tab.value("[met.textContent, met.title, met.getBoundingClientRect()]")
    tab.touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert tab.until(shown) == f"{name}: {meaning}"
    assert not tab.value('met.closest(".claim").open')
    tab.press("Escape")
    assert not tab.value(shown)
    tab.value('met.closest("summary").focus()')
    tab.press("Tab", "Enter")
    assert tab.value(shown) == f"{name}: {meaning}"


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_an_abbreviation_in_a_columns_heading_opens_too(tab, visit, screen):
    visit("smoke", "#norlund-table7", screen)
    shown = f'{IN_VIEW}(document.getElementById("meaning")) && document.getElementById("meaning").textContent'
    tab_to(tab, "#norlund-table7 thead abbr")
    assert tab.value(f"{IN_VIEW}(document.activeElement)")
    tab.press("Enter")
    assert tab.until(shown).startswith("PL05: Pang")
    tab.press("Escape")
    tab.value("""document.querySelector("#norlund-table7 td[data-heading='SST']").click()""")
    assert str(tab.value(shown)).startswith("SST: The Stanford") == (screen == SCREENS[0])


def test_on_a_phone_each_of_the_papers_scores_is_beside_ours(tab, visit):
    visit("smoke")
    beside = tab.value(f"""{ALL}("#tables .exhibit[open] td.theirs").map((theirs) => {{
        let ours = theirs.previousElementSibling;
        if (ours.matches(".interval")) ours = ours.previousElementSibling;
        return ours.getBoundingClientRect().top == theirs.getBoundingClientRect().top;
    }})""")
    assert len(beside) > 100 and all(beside)


def test_printing_opens_every_table_and_then_closes_them(tab, visit):
    visit("smoke")
    hidden = f'{ALL}(".exhibit table, .claim table, figure").filter((one) => !one.checkVisibility()).length'
    before = tab.value(hidden)
    assert before > 20 and tab.value(f'(dispatchEvent(new Event("beforeprint")), {hidden})') == 0
    assert tab.value(f'(dispatchEvent(new Event("afterprint")), {hidden})') == before


def test_no_other_verdict_has_the_colour_of_one_that_fails(tab, visit):
    visit("smoke")
    tab.value('document.body.className = ""')
    kinds = ["holds", "holds qualified", "fails", "fails qualified", "smaller", "depends", "cannot"]
    found = tab.value(f"""{json.dumps(kinds)}.map((kind) => {{
        const one = document.querySelector(".verdict");
        one.className = `verdict ${{kind}}`;
        return [kind, getComputedStyle(one).color];
    }})""")
    failing, others = ({colour for text, colour in found if text.startswith("fails") == on} for on in (True, False))
    assert len(failing) == 1 and not failing & others


def explore(tab, text):
    """The words that are drawn, and the remarks."""
    return tab.value(f"""(() => {{
        const input = document.getElementById("words");
        input.value = {json.dumps(text)};
        input.dispatchEvent(new Event("input"));
        const words = {ALL}("#explorer-key li").map((one) => one.textContent);
        return [words, document.getElementById("remarks").textContent];
    }})()""")


def test_the_explorer(tab, visit):
    tracked = pd.read_csv(visit("smoke", "#explorer") / "norlund/figure1.csv")
    assert tab.value('document.getElementById("remarks").textContent')
    tab_to(tab, "#words")
    tab.press(*"terrib")
    assert "terrible" in tab.value(f'{ALL}("#suggestions button").map((one) => one.textContent)')
    tab.press("Tab", "Enter")
    assert tab.value('document.getElementById("explorer-key").textContent').startswith("terrib")

    words, remarks = explore(tab, "don't")
    assert words == ["don", "t"] and "“don” and “t”" in remarks
    words, remarks = explore(tab, "very good")
    assert words == ["very", "good"] and "“very good”" in remarks
    assert explore(tab, "<i>qqq")[1].count("“<i>qqq”") == 1
    assert "“?!”" in explore(tab, "?! \ud83d")[1]
    for text in ("x" * 100_000, "the a of and to in is it " * 4000):
        words, remarks = explore(tab, text)
        assert len(words) <= 6 and len(remarks) < 1000 and "200" in remarks
        assert tab.value("document.documentElement.scrollWidth <= document.documentElement.clientWidth")

    assert explore(tab, " Bad , the") == [["bad", "the"], ""]
    visit("smoke", tab.value("location.hash"))
    assert tab.value(f'{IN_VIEW}(document.getElementById("words"))')
    drawn = tab.value(f'{ALL}("#weights td").map((one) => Number(one.textContent.replace("−", "-")))')
    assert_allclose(drawn[::2], tracked[tracked["word"] == "bad"]["theta"], atol=6e-4)
    assert_allclose(drawn[1::2], tracked[tracked["word"] == "the"]["theta"], atol=6e-4)
    scales = tab.value(f'{ALL}("#profiles .panel").map((one) => {ALL}(".y-tick", one).map((tick) => tick.textContent))')
    assert scales == [scales[0]] * 4
    low, *_, high = (float(tick.replace("−", "-")) for tick in scales[0])
    assert low <= min(drawn) and max(drawn) <= high


def test_the_explorer_keeps_its_words_after_a_link_and_a_reload(tab, visit):
    visit("smoke")
    explore(tab, "bad, the")
    follow(tab, "document.querySelector(\"nav a[href='#rule']\").click()")
    tab.send("browsingContext.reload", context=tab.context, wait="complete")
    assert tab.until('document.getElementById("explorer-key").textContent') == "badthe"
    assert tab.value(f'{IN_VIEW}(document.querySelector("#rule:target h2"))')
