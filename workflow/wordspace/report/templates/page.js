// Opens whatever a link leads to, marks all the cells of a comparison, and shows in the contents where the reader is.
const contents = document.getElementById("contents");

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const focused = target.matches("details") ? target.querySelector("summary") : target;
  if (focused === target) target.tabIndex = -1;
  focused.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("td") ? "center" : "start" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  for (const cell of document.querySelectorAll(".compared")) cell.classList.remove("compared");
  for (const { hash } of link.closest("td")?.querySelectorAll("a") ?? []) {
    document.getElementById(hash.slice(1)).classList.add("compared");
  }
  contents.hidePopover();
  // Back then leads to the claim that was open, and not to whatever the address named before.
  const claim = link.closest(".claim");
  if (claim) history.replaceState(null, "", `#${claim.id}`);
  if (link.hash === location.hash) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

const watcher = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    contents.querySelector(`[href="#${target.id}"]`).ariaCurrent = isIntersecting ? "location" : null;
  }
}, { rootMargin: "-20% 0px -79% 0px" });
for (const part of document.querySelectorAll("header, section")) watcher.observe(part);
