// Draws the context profile of the typed word. The weights are packed by wordspace/packing.py.
const data = JSON.parse(document.getElementById("theta").textContent);
const input = document.getElementById("word");

async function unpack(cell) {
  const bytes = Uint8Array.from(atob(cell.mean), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const steps = new Int32Array(await new Response(stream).arrayBuffer());
  return { ...cell, steps, rows: new Map(cell.words.split(" ").map((word, row) => [word, row])) };
}

function add(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function plot(parent, theta, reach) {
  const spread = Math.max(0.01, ...theta.map((value) => Math.abs(value - 1)));
  const x = (position) => 145 + (100 * position) / reach;
  const y = (value) => 80 - (68 * (value - 1)) / spread;
  const svg = add(parent, "svg", { viewBox: "0 0 260 175", role: "img", "aria-label": "θ by position", "font-size": 11 });
  for (const value of [1 - spread, 1, 1 + spread]) {
    add(svg, "line", { x1: 40, x2: 250, y1: y(value), y2: y(value), stroke: "#ddd" });
    add(svg, "text", { x: 36, y: y(value) + 4, "text-anchor": "end" }, value.toFixed(2));
  }
  for (const position of [-reach, 0, reach]) add(svg, "text", { x: x(position), y: 168, "text-anchor": "middle" }, position);
  const points = theta.map((value, index) => [index - reach + (index >= reach), value]);
  for (const side of [points.slice(0, reach), points.slice(reach)]) {
    const path = side.map(([position, value]) => `${x(position)},${y(value)}`).join(" ");
    add(svg, "polyline", { points: path, fill: "none", stroke: "#0072B2", "stroke-width": 1.5 });
  }
  for (const [position, value] of points) {
    const dot = add(svg, "circle", { cx: x(position), cy: y(value), r: 2.5, fill: "#0072B2" });
    add(dot, "title", {}, `${position}: ${value.toFixed(3)}`);
  }
}

function panel(cell, word) {
  const figure = document.createElement("figure");
  figure.appendChild(document.createElement("figcaption")).textContent = cell.name;
  const row = cell.rows.get(word);
  if (row === undefined) {
    figure.appendChild(document.createElement("p")).textContent = `“${word}” is not in the corpus or not in the task.`;
  } else {
    const steps = cell.steps.subarray(2 * cell.window * row, 2 * cell.window * (row + 1));
    plot(figure, Array.from(steps, (step) => 1 + step * data.step), cell.window);
  }
  return figure;
}

const cells = await Promise.all(data.cells.map(unpack));
function draw() {
  const word = input.value.trim().normalize("NFKC").toLowerCase();
  document.getElementById("profiles").replaceChildren(...(word ? cells.map((cell) => panel(cell, word)) : []));
}
input.addEventListener("input", draw);
draw();
