// The controls and the lesson's steps. A document's page is a lesson of one step that has no words.

// What unpackGrids() gives.
let packed = null;
let stepNumber = 0;
// The step's document and recipe. A step may offer several, such as one for each tokenizer.
let scene = null;
// What the reader asked for. The overlap is kept as a share, so that it follows the size.
let wanted = null;
let grid = null;
let cell = null;
let chunks = [];
// The offset that the selection follows when the chunks or the view change.
let place = 0;

const currentStep = () => contents.steps[stepNumber];
// Whether the style sheet has found no room for the right panel.
const isNarrow = () => getComputedStyle(byId("close")).display !== "none";
const itemAt = (items, offset) => items.findLast((item) => item.start <= offset) ?? items[0] ?? null;

function drawStepText() {
  // The values of the figures in this cell: one list, or one for each chunk if they are of the selected chunk.
  const lists = cell.figures;
  const chunk = shown.view === "chunks" ? shown.selected : itemAt(chunks, place);
  const values = lists[lists.length > 1 ? chunk.index : 0];
  byId("step-text").replaceChildren(...currentStep().words.flatMap((words, index) => (index < values.length ? [words, element("b", "", values[index])] : [words])));
}

function drawHits() {
  const { query } = currentStep();
  const hitButton = (index) => Object.assign(element("button", `hue${index % hues}`, `#${index}`), { value: index });
  const finds = cell.hits.length > 0 ? "finds, best first: " : "finds nothing.";
  byId("hits").replaceChildren(...(query ? [`The query “${query}” ${finds}`, ...cell.hits.map(hitButton)] : []));
}

function select(item) {
  shown.selected = item;
  repaint();
  drawCard(grid, cell);
  if (contents.isLesson) drawStepText();
}

function goTo(item) {
  place = item.start;
  select(item);
  revealSelected();
}

function drawSlider(id, values, value, text) {
  Object.assign(byId(id), { max: values.length - 1, value: values.indexOf(value), disabled: values.length < 2 });
  byId(id).setAttribute("aria-valuetext", text);
  byId(`${id}-value`).textContent = text;
}

function draw() {
  cell = nearestCell(grid, wanted);
  chunks = chunksOf(cell, packed.phrases);
  byId("strategy").value = cell.strategy;
  byId("strategy-help").textContent = contents.strategies.find(({ name }) => name === cell.strategy).help;
  drawSlider("size", sizesOf(grid), cell.size, counted(cell.size, grid.unit));
  drawSlider("overlap", overlapsOf(grid, cell.size), cell.overlap, cell.overlap ? `${number(cell.overlap)} · ${Math.round((100 * cell.overlap) / cell.size)}%` : "none");
  drawBudget(cell);
  drawTotals(grid, cell, chunks);
  if (contents.isLesson) drawHits();

  const isWhole = ({ start, end }) => chunks.some((chunk) => chunk.start <= start && end <= chunk.end);
  shown.evidence = scene.evidence.map((span) => ({ ...span, isCut: !isWhole(span) }));
  shown.hasParents = grid.hasParents;
  if (shown.view === "chunks") shown.items = chunks;
  else if (shown.view === "tokens") shown.items = grid.tokenSpans ??= tokensOf(packed.tokenLists[grid.tokenList]);
  else shown.items = scene.edits.map((edit, index) => ({ ...edit, index }));
  drawLegend();
  select(itemAt(shown.items, place));
}

function showView(view) {
  document.body.dataset.view = view;
  document.body.classList.remove("shows-card");
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.value === view);
  if (view !== "totals") shown.view = view;
  draw();
}

// The controls keep their values if `keepsSettings`, as far as the scene's grid has them.
function setScene(next, keepsSettings) {
  const text = contents.texts[next.text];
  if (next.text !== scene?.text) layOut(text);
  scene = next;
  grid = packed.grids[scene.grid];
  const has = ({ name }) => grid.cells.some(({ strategy }) => strategy === name);
  if (!keepsSettings) wanted = { strategy: scene.strategy, size: scene.size, share: scene.overlap / scene.size };
  place = scene.place;
  shown.passage = scene.passage ?? null;
  byId("strategy").replaceChildren(...contents.strategies.filter(has).map(({ name, label }) => new Option(label, name)));
  byId("notices").replaceChildren(...text.notices.map((notice) => element("p", "", notice)));
  byId("views").querySelector("[value=cleaning]").hidden = !scene.edits;
  byId("recipe").textContent = `Tokenizer: ${grid.tokenizer}. Cleaning: ${grid.cleaning}.`;
}

function showStep(index) {
  if (!contents.steps[index]) return;
  stepNumber = index;
  const step = currentStep();
  byId("scene-label").textContent = step.choice;
  byId("scene").replaceChildren(...step.scenes.map(({ label }, at) => new Option(label, at)));
  byId("scene-row").hidden = step.scenes.length < 2;
  byId("step-number").textContent = `${index + 1} of ${contents.steps.length}`;
  byId("step-title").textContent = step.title;
  byId("step-note").textContent = step.note;
  byId("back").disabled = index === 0;
  byId("next").disabled = index === contents.steps.length - 1;
  setScene(step.scenes[0], false);
  showView(step.view);
  byId("paper").scrollTop = byId("step-body").scrollTop = 0;
  if (place > 0 && shown.selected) revealSelected();
  // A reload comes back to this step.
  if (contents.isLesson) location.replace(`#${index + 1}`);
}

function listen() {
  const on = (id, type, act) => byId(id).addEventListener(type, ({ target }) => act(target));
  const want = (changes) => {
    Object.assign(wanted, changes);
    draw();
  };
  on("strategy", "input", ({ value }) => want({ strategy: value }));
  on("size", "input", ({ value }) => want({ size: sizesOf(grid)[value] }));
  on("overlap", "input", ({ value }) => want({ share: overlapsOf(grid, cell.size)[value] / cell.size }));
  on("scene", "input", ({ value }) => {
    const next = currentStep().scenes[value];
    setScene(next, ["strategy", "size", "overlap"].every((name) => next[name] === scene[name]));
    draw();
  });
  on("hits", "click", ({ value }) => {
    if (!value) return;
    showView("chunks");
    goTo(chunks[value]);
  });
  on("views", "click", ({ value }) => value && showView(value));
  on("text", "click", (target) => {
    const item = shown.items[target.closest("[data-index]")?.dataset.index];
    document.body.classList.toggle("shows-card", Boolean(item));
    if (!item) return;
    place = item.start;
    select(item);
    // On a narrow screen the card must not hide what it is about.
    if (isNarrow()) revealSelected();
  });
  on("findings", "click", ({ value }) => {
    if (!value) return;
    showView("chunks");
    const found = chunks.filter(({ findings }) => findings.some(({ name }) => name === value));
    document.body.classList.add("shows-card");
    goTo(found.find(({ index }) => index > shown.selected.index) ?? found[0]);
  });
  on("earlier", "click", () => goTo(shown.items[shown.selected.index - 1]));
  on("later", "click", () => goTo(shown.items[shown.selected.index + 1]));
  on("close", "click", () => document.body.classList.remove("shows-card"));
  on("back", "click", () => showStep(stepNumber - 1));
  on("next", "click", () => showStep(stepNumber + 1));
  addEventListener("resize", () => (document.body.dataset.view === "totals" && !isNarrow() ? showView(shown.view) : drawBudget(cell)));
  // A presenter's clicker sends these two keys.
  addEventListener("keydown", (event) => {
    const by = contents.isLesson && !event.ctrlKey && { PageDown: 1, PageUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    showStep(stepNumber + by);
  });
}

unpackGrids().then((unpacked) => {
  packed = unpacked;
  byId("lesson").hidden = byId("lesson-limits").hidden = !contents.isLesson;
  byId("introduction").hidden = contents.isLesson;
  document.body.classList.add("live");
  listen();
  const named = Number(location.hash.slice(1)) - 1;
  showStep(contents.steps[named] ? named : 0);
});
