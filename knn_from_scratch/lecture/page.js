// Python has drawn every frame and worked out every number. This only chooses which to show.
document.documentElement.classList.add("scripted");

const rows = document.querySelector("#rows");
const plot = rows.closest("svg[role=img]");
const lstats = JSON.parse(rows.dataset.lstats);
let query = lstats.indexOf(20);

// The fitted curve on show: it has a vertex for each lstat, and beside it that query's answer.
const curve = () => plot.querySelector("[data-slider][display=inline] polyline");

function showNeighbours() {
  const [first, last, prediction] = JSON.parse(curve().parentNode.dataset.answers)[query];
  const neighbours = [...rows.querySelectorAll("circle")].slice(first, last + 1);
  document.querySelector("#neighbours > g").replaceChildren(...neighbours.map((dot) => dot.cloneNode()));
  const { x, y } = curve().points[query];
  document.querySelector("#query").setAttribute("display", "inline");
  document.querySelector("#query > g").setAttribute("transform", `translate(${x} ${y})`);
  document.querySelector("#answer").textContent =
    `At lstat = ${lstats[query]}, the orange neighbours predict ${prediction}.`;
}

function point(event) {
  const screen = new DOMPoint(event.clientX, event.clientY);
  const { x } = screen.matrixTransform(plot.getScreenCTM().inverse());
  const gaps = Array.from(curve().points, (vertex) => Math.abs(vertex.x - x));
  query = gaps.indexOf(Math.min(...gaps));
  showNeighbours();
}

function showFrames(slider) {
  for (const frame of document.querySelectorAll(`[data-slider=${slider.id}]`)) {
    frame.setAttribute("display", frame.dataset.position === slider.value ? "inline" : "none");
  }
  const sentence = JSON.parse(slider.dataset.sentences)[slider.value];
  slider.setAttribute("aria-valuetext", sentence);
  slider.nextElementSibling.textContent = sentence;
  showNeighbours();
}

plot.addEventListener("pointermove", point);
plot.addEventListener("pointerdown", point);
for (const slider of document.querySelectorAll("input[type=range]")) {
  slider.addEventListener("input", () => showFrames(slider));
  showFrames(slider);
}
