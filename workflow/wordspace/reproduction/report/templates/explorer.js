// The explorer's controls. What is typed is kept in the address, as #explorer=WORDS.
// A link changes the address, so each entry of the history holds the words too.
const input = document.getElementById("words");
const fill = (id, children) => document.getElementById(id).replaceChildren(...children);

function suggestion(word, before) {
  const button = make("button", { type: "button" }, shortened(word));
  button.addEventListener("click", () => {
    input.value = `${before}${word}, `;
    input.focus();
    typed();
  });
  return button;
}

function draw() {
  const text = [...input.value].slice(0, MOST_CHARACTERS).join("").toWellFormed();
  const { words, remarks } = read(text), ticks = sharedTicks(words);
  if (text.length < input.value.length) remarks.unshift(`Only the first ${MOST_CHARACTERS} characters are read.`);
  if (!text.replace(/[\s,]/g, "")) remarks.push("Type a word, or choose one of the suggestions.");
  const [last] = text.match(/[^\s,]*$/), before = text.slice(0, text.length - last.length);
  const offered = last ? completions(last.toLowerCase()) : data.examples.filter((word) => !words.includes(word));
  fill("suggestions", offered.map((word) => suggestion(word, before)));
  fill("remarks", remarks.map((remark) => make("li", {}, remark)));
  fill("explorer-key", words.map((word, look) => make("li", {}, make("svg", { "aria-hidden": true }, mark(look, 50, 50)), shortened(word))));
  const drawn = panels.filter((panel) => words.some((word) => profile(panel, word)));
  fill("profiles", drawn.map((panel) => plot(panel, words, ticks)));
  document.getElementById("weights").hidden = !drawn.length;
  document.querySelector("#weights div").replaceChildren(...drawn.map((panel) => numbers(panel, words)));
  return text;
}

function typed() {
  const words = draw();
  history.replaceState({ words }, "", `#${new URLSearchParams({ explorer: words })}`);
}

function followAddress() {
  if (location.hash.startsWith("#explorer=")) {
    input.value = new URLSearchParams(location.hash.slice(1)).get("explorer");
    draw();
    if (!history.state?.place) document.getElementById("explorer").scrollIntoView();
  }
  if (input.value !== (history.state?.words ?? "")) history.replaceState({ ...history.state, words: input.value }, "");
}

input.addEventListener("input", typed);
document.getElementById("ask").addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", followAddress);
input.value = history.state?.words ?? "";
draw();
followAddress();
