// A document's page: the controls on each chunk, the filters, the keys and the page pictures.

const { key: documentKey, name: documentName, raw: rawSha256 } = document.body.dataset;
const quoteLength = 120;
// So many matches are marked, since each is an object. The filter itself has no limit.
const mostMarks = 5000;

const chunks = [...document.querySelectorAll(".chunk")].map((element) => ({
  element,
  index: Number(element.id.slice(1)),
  key: keyOf(documentKey, element.dataset.place),
  text: element.querySelector(".text"),
  findings: [...element.querySelectorAll("[data-finding]")].map((tag) => tag.dataset.finding),
  entry: null,
}));
const chunkOfElement = new Map(chunks.map((chunk) => [chunk.element, chunk]));
const chunkOfPlace = new Map(chunks.map((chunk) => [chunk.element.dataset.place, chunk]));
const chunkAt = (target) => chunkOfElement.get(target.closest?.(".chunk"));
const entries = () => chunks.map((chunk) => chunk.entry).filter(Boolean);
let current = null;

// Controls are made when a chunk comes near the screen, so that a page of thousands opens at once.
function addControls(chunk) {
  if (chunk.note) return;
  const controls = byId("controls").content.cloneNode(true);
  chunk.buttons = [...controls.querySelectorAll("button")];
  chunk.note = controls.querySelector("textarea");
  chunk.printed = controls.querySelector(".printed");
  controls.firstElementChild.ariaLabel = `Verdict on chunk ${chunk.index}`;
  chunk.note.ariaLabel = `Note on chunk ${chunk.index}`;
  chunk.element.querySelector("aside").prepend(controls);
  draw(chunk);
}

function draw(chunk) {
  const { verdict = "", note = "" } = chunk.entry ?? {};
  for (const name of Object.keys(verdictNames)) chunk.element.classList.toggle(name, name === verdict);
  if (!chunk.note) return;
  for (const button of chunk.buttons) button.ariaPressed = String(button.value === verdict);
  if (chunk.note.value !== note) chunk.note.value = note;
  chunk.printed.textContent = `${verdictNames[verdict] ?? "☐ Accept  ☐ Flag\n☐ Exclude"}\n${note}`;
}

function drawTally() {
  byId("tally").textContent = `${drawProgress(byId("progress"), entries(), chunks.length)} reviewed`;
}

function change(chunk, changes) {
  const { verdict = "", note = "" } = { ...chunk.entry, ...changes };
  const quote = [...chunk.text.textContent].slice(0, quoteLength).join("");
  const { place } = chunk.element.dataset;
  const where = { doc_id: documentName, index: chunk.index, quote, raw_sha256: rawSha256, set: documentKey, place };
  chunk.entry = verdict || note ? { ...where, verdict, note } : null;
  store(chunk.key, chunk.entry);
  draw(chunk);
  drawTally();
}

function showPictures(chunk) {
  const pane = byId("pictures");
  if (!pane) return;
  pane.querySelectorAll("i").forEach((mark) => mark.remove());
  pane.className = `c${chunk.index % 4}`;
  const [first, last] = (chunk.element.dataset.pages ?? "").split(" ").map(Number);
  for (const figure of pane.children) {
    const page = Number(figure.id.slice(1));
    figure.classList.toggle("current", first <= page && page <= last);
  }
  for (const [page, left, top, width, height] of JSON.parse(chunk.element.dataset.boxes ?? "[]")) {
    const mark = byId(`p${page}`)?.querySelector(".sheet").appendChild(document.createElement("i"));
    if (mark) mark.style.cssText = `left:${left}%;top:${top}%;width:${width}%;height:${height}%`;
  }
  const top = pane.querySelector("i")?.getBoundingClientRect().top;
  if (top !== undefined) pane.scrollTop += top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
}

function select(chunk) {
  if (!chunk || chunk === current) return;
  current?.element.classList.remove("current");
  current = chunk;
  chunk.element.classList.add("current");
  addControls(chunk);
  showPictures(chunk);
}

function step(by) {
  let at = chunks.indexOf(current) + by;
  while (chunks[at]?.element.hidden) at += by;
  if (!chunks[at]) return;
  select(chunks[at]);
  current.element.focus({ preventScroll: true });
  current.element.scrollIntoView({ block: "nearest" });
}

function markMatches(pattern, shown) {
  const marks = new Highlight();
  for (const chunk of pattern ? shown : []) {
    const nodes = document.createTreeWalker(chunk.text, NodeFilter.SHOW_TEXT);
    while (marks.size < mostMarks && nodes.nextNode()) {
      const node = nodes.currentNode;
      for (const { index, 0: match } of node.data.matchAll(pattern))
        marks.add(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + match.length }));
    }
  }
  CSS.highlights.set("found", marks);
}

function filter() {
  const [words, state, finding] = ["search", "state", "finding"].map((id) => byId(id).value.trim());
  const pattern = words && new RegExp(words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
  const matches = ({ entry, findings, text }) =>
    (!state || (state === "note" ? entry?.note : (entry?.verdict || "open") === state)) &&
    (!finding || (finding === "*" ? findings.length > 0 : findings.includes(finding))) &&
    (!pattern || `${text.parentNode.textContent}\n${entry?.note ?? ""}`.search(pattern) >= 0);
  let before = null;
  for (const chunk of chunks) {
    chunk.element.hidden = !matches(chunk);
    // Overlap may be hidden only where the chunk that also holds it is shown.
    chunk.element.classList.toggle("follows", before?.index === chunk.index - 1 && !before.element.hidden);
    before = chunk;
  }
  const shown = chunks.filter((chunk) => !chunk.element.hidden);
  byId("chunks").classList.toggle("filtered", shown.length < chunks.length);
  byId("chunks").classList.toggle("once", byId("once").checked);
  byId("shown").textContent = words || state || finding ? `${shown.length} of ${chunks.length} shown` : "";
  byId("none").hidden = shown.length > 0 || chunks.length === 0;
  if (window.Highlight) markMatches(pattern, shown);
  if (!current || current.element.hidden) select(shown[0]);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) {
    if (event.key === "Escape") current?.element.focus({ preventScroll: true });
    return;
  }
  if (!current || current.element.hidden) return;
  const judge = (verdict) => {
    change(current, { verdict });
    if (verdict !== "flag") step(1);
  };
  const actions = {
    j: () => step(1),
    k: () => step(-1),
    a: () => judge("accept"),
    f: () => judge("flag"),
    x: () => judge("exclude"),
    n: () => current.note.focus(),
    "/": () => byId("search").focus(),
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

for (const link of document.querySelectorAll(".findings a")) {
  byId("finding").add(new Option(link.textContent, link.dataset.filter));
  link.addEventListener("click", () => {
    byId("finding").value = link.dataset.filter;
    filter();
  });
}
const nearScreen = new IntersectionObserver(
  (seen) => seen.forEach(({ isIntersecting, target }) => isIntersecting && addControls(chunkAt(target))),
  { rootMargin: "1000px" },
);
chunks.forEach((chunk) => nearScreen.observe(chunk.element));
byId("chunks").addEventListener("focusin", (event) => select(chunkAt(event.target)));
byId("chunks").addEventListener("input", ({ target }) => change(chunkAt(target), { note: target.value }));
byId("chunks").addEventListener("click", (event) => {
  const { target } = event;
  const chunk = chunkAt(target);
  select(chunk);
  if (target.matches("button")) change(chunk, { verdict: chunk.entry?.verdict === target.value ? "" : target.value });
  // A link to a page's picture has nowhere to go while the picture stands beside the chunk.
  if (target.matches("a") && getComputedStyle(byId("pictures")).position === "sticky") event.preventDefault();
});
document.querySelector(".filters").addEventListener("input", filter);
addEventListener("keydown", onKey);
addEventListener("beforeprint", () => chunks.forEach(addControls));

start({
  entries,
  keyFor: (entry) => (entry.doc_id === documentName ? chunkOfPlace.get(entry.place)?.key : null),
  refresh() {
    for (const chunk of chunks) {
      chunk.entry = recall(chunk.key);
      draw(chunk);
    }
    drawTally();
    filter();
  },
});
