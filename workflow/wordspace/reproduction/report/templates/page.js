// Opens whatever a link leads to, marks all the cells of a comparison, and keeps track of where the reader is.
const contents = document.getElementById("contents");
// What a reader's place is told by. The explorer's own elements come and go, and are left out.
const landmarks = [...document.querySelectorAll("main :is(h1, h2, p, li, summary, tr, figure, a):not(#explorer div *)")];

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  unfold(target);
  const focused = target.matches("details") ? target.querySelector("summary") : target;
  if (focused === target) target.tabIndex = -1;
  focused.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("td") ? "center" : "start" });
}

// A link opens folds that may lie above it, so the browser's own scroll position would lead Back astray.
function keepPlace(link) {
  const top = (one) => one.getBoundingClientRect().top;
  const mark = landmarks.includes(link) ? link : landmarks.findLast((one) => one.checkVisibility() && top(one) < innerHeight / 2);
  const place = mark && { landmark: landmarks.indexOf(mark), top: top(mark) };
  // A link to the present address would add no step to the history.
  history.replaceState({ ...history.state, place }, "", link.hash === location.hash ? "#" : null);
}

function arrive() {
  const place = history.state?.place, mark = landmarks[place?.landmark];
  if (!mark) return reveal(location.hash);
  unfold(mark.closest("summary")?.parentElement.parentElement ?? mark);
  mark.focus({ preventScroll: true });
  scrollBy(0, mark.getBoundingClientRect().top - place.top);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  for (const cell of document.querySelectorAll(".compared")) cell.classList.remove("compared");
  for (const { hash } of link.closest("td")?.querySelectorAll("a") ?? []) {
    document.getElementById(hash.slice(1)).classList.add("compared");
  }
  contents.hidePopover();
  keepPlace(link);
});
addEventListener("hashchange", arrive);
arrive();

// Paper has no folds.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(":is(.claim, .exhibit, .picture, section > .terms):not([open])");
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach((fold) => { fold.open = false; }), { once: true });
});

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    contents.querySelector(`[href="#${target.id}"]`).ariaCurrent = isIntersecting ? "location" : null;
  }
}, { rootMargin: "-20% 0px -79% 0px" });
for (const part of document.querySelectorAll("header, section")) watcher.observe(part);
