// The explorer's plots and tables. They are drawn here because the words are known only in the browser.
const SHAPES = ["o", "D", "s", "up", "v", "left"];
const SVG_TAGS = new Set(["svg", "line", "polyline", "text", "use"]);
const minus = (value) => String(value).replace("-", "−");
const signed = (position) => (position > 0 ? `+${position}` : minus(position));
const positionOf = (index, reach) => index - reach + (index >= reach);

function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function mark(look, x, y) {
  const colour = data.colours[look];
  return make("use", { href: `#marker-${SHAPES[look]}`, x: `${x}%`, y: `${y}%`, fill: colour, stroke: "#fff", "stroke-width": 0.5 });
}

// Round ticks that hold 1 and every weight that is shown, in any panel.
function sharedTicks(words) {
  const values = panels.flatMap((panel) => words.flatMap((word) => profile(panel, word) ?? []));
  const low = Math.min(0.995, ...values), high = Math.max(1.005, ...values);
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => (high - low) / size <= 5);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => Number(((first + index) * step).toFixed(4)));
}

function plot(panel, words, ticks) {
  const { reach } = panel, x = (position) => 50 + (50 * position) / (reach + 0.5);
  const y = (value) => (100 * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  const area = make("svg", { class: "area", role: "img", "aria-label": `${panel.name}: θ by position` });
  for (const tick of ticks) {
    area.append(make("line", { class: "rule", x2: "100%", y1: `${y(tick)}%`, y2: `${y(tick)}%` }));
    area.append(make("text", { class: "y-tick", x: -5, y: `${y(tick)}%`, dy: ".32em", "text-anchor": "end" }, minus(tick)));
  }
  for (const position of new Set([-1, -0.5, 0, 0.5, 1].map((share) => Math.trunc(share * reach)))) {
    area.append(make("text", { x: `${x(position)}%`, y: "100%", dy: "1.25em", "text-anchor": "middle" }, signed(position)));
  }
  const lines = make("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  area.append(lines);
  lines.append(make("polyline", { class: "guide", points: `0,${y(1)} 100,${y(1)}` }));
  words.forEach((word, look) => {
    const points = (profile(panel, word) ?? []).map((value, index) => [x(positionOf(index, reach)), y(value)]);
    for (const side of [points.slice(0, reach), points.slice(reach)]) {
      lines.append(make("polyline", { points: side.join(" "), stroke: data.colours[look] }));
    }
    area.append(...points.map((point) => mark(look, ...point)));
  });
  const titles = [["panel-title", panel.name], ["y-title", "Weight θ"], ["x-title", "Position in the window"]];
  return make("div", { class: "panel" }, area, ...titles.map(([name, text]) => make("div", { class: name }, text)));
}

function numbers(panel, words) {
  const cell = (tag, text, attributes = {}) => make(tag, { class: "number", ...attributes }, text);
  const head = make("tr", {}, ...["Position", ...words].map((word) => cell("th", shortened(word), { class: "number long", scope: "col" })));
  const rows = Array.from({ length: 2 * panel.reach }, (_, index) => {
    const values = words.map((word) => cell("td", minus(profile(panel, word)?.[index].toFixed(3) ?? "none")));
    return make("tr", {}, cell("th", signed(positionOf(index, panel.reach)), { scope: "row" }), ...values);
  });
  return make("table", {}, make("caption", {}, panel.name), make("thead", {}, head), make("tbody", {}, ...rows));
}
