// An abbreviation opens to its meaning. Any can be touched, and Tab stops at the first of each in a table or claim.
const meaning = document.getElementById("meaning"), met = new Map(), meanings = {{ ABBREVIATIONS | tojson }};

for (const abbreviation of document.querySelectorAll("abbr")) abbreviation.title = meanings[abbreviation.textContent];
for (const abbreviation of document.querySelectorAll("abbr:not(a *)")) {
  const block = abbreviation.closest("summary, details, .prose > li, section, header");
  const seen = met.get(block) ?? met.set(block, new Set()).get(block);
  if (!seen.has(abbreviation.title)) Object.assign(abbreviation, { tabIndex: 0, role: "button" });
  seen.add(abbreviation.title);
}

function explain(event) {
  const cell = event.target.matches("td") && getComputedStyle(event.target).display == "block" && event.target;
  // Where a row has become a block, each cell shows its column's heading, and stands for that heading's abbreviations.
  const found = cell ? [...cell.closest("table").rows[0].cells[cell.cellIndex].querySelectorAll("abbr")] : [event.target.closest("abbr:not(a *)")];
  if (!found[0]) return;
  event.preventDefault(); // which leaves the claim or table around it as it is
  meaning.showPopover();
  meaning.textContent = found.map(({ textContent, title }) => `${textContent}: ${title}`).join(" ");
  meaning.style.left = 0;
  const { left, top, bottom } = (cell || found[0]).getBoundingClientRect(), { width, height } = meaning.getBoundingClientRect();
  meaning.style.left = `${scrollX + Math.max(0, Math.min(left, document.documentElement.clientWidth - width - 8))}px`;
  meaning.style.top = `${scrollY + (bottom + height + 4 > innerHeight ? top - height - 4 : bottom + 4)}px`;
}

// Safari sends a touch only to what listens for clicks, and the document does not count.
document.querySelector("main").addEventListener("click", explain);
document.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && explain(event));
document.addEventListener("focusin", () => meaning.hidePopover());
