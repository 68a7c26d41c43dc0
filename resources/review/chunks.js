// The document that is shown: the controls on each chunk, the filters and the page pictures.

const quoteLength = 120;
// So many matches are marked, since each is an object. The filter itself has no limit.
const mostMarks = 5000;

// The `data-` attributes of the document: its key, name and raw hash.
let shownDocument = null;
let chunks = [];
let chunkOfElement = new Map();
let current = null;
const chunkAt = (target) => chunkOfElement.get(target.closest?.(".chunk"));
const positionKey = () => `chunkscope:position:${shownDocument.key}`;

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
  const entries = chunks.map((chunk) => chunk.entry).filter(Boolean);
  byId("tally").textContent = `${drawProgress(byId("progress"), entries, chunks.length)} reviewed`;
  const open = chunks.filter((chunk) => !chunk.entry?.verdict).length;
  const isLast = byId("onward").hidden;
  byId("remaining").textContent = open
    ? `This is the end of the document. ${open.toLocaleString("en")} ${open === 1 ? "chunk has" : "chunks have"} no verdict yet.`
    : `Every chunk of this document has a verdict.${isLast ? " Thank you! Now download your review, and send that file back." : ""}`;
  byId("first-open").hidden = open === 0;
  byId("onward").classList.toggle("primary", open === 0);
  byId("finish").classList.toggle("primary", open === 0 && isLast);
}

function change(chunk, changes) {
  const { verdict = "", note = "" } = { ...chunk.entry, ...changes };
  const quote = [...chunk.text.textContent].slice(0, quoteLength).join("");
  const { place } = chunk.element.dataset;
  const { name, raw, key } = shownDocument;
  const where = { doc_id: name, index: chunk.index, quote, raw_sha256: raw, set: key, place };
  chunk.entry = verdict || note ? { ...where, verdict, note } : null;
  store(chunk.key, chunk.entry);
  store(positionKey(), place);
  noteChange(key);
  draw(chunk);
  drawTally();
}

function showPictures(chunk) {
  const pane = byId("pictures");
  if (!pane) return;
  pane.querySelectorAll("i").forEach((mark) => mark.remove());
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

function goTo(chunk) {
  select(chunk);
  chunk.element.focus({ preventScroll: true });
  // Of a chunk that is taller than the screen, the start matters.
  chunk.element.scrollIntoView({ block: chunk.element.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

function step(by) {
  let at = chunks.indexOf(current) + by;
  while (chunks[at]?.element.hidden) at += by;
  if (!chunks[at]) return by > 0 && byId("end").scrollIntoView({ block: "nearest" });
  goTo(chunks[at]);
  store(positionKey(), current.element.dataset.place);
}

function editNote(chunk) {
  select(chunk);
  chunk.note.focus();
  chunk.note.setSelectionRange(chunk.note.value.length, chunk.note.value.length);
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
  for (const parent of document.querySelectorAll(".parent")) parent.hidden = !parent.querySelector(".chunk:not([hidden])");
  byId("chunks").classList.toggle("filtered", shown.length < chunks.length);
  byId("chunks").classList.toggle("once", byId("once").checked);
  byId("shown").textContent = words || state || finding ? `${shown.length} of ${chunks.length} shown` : "";
  byId("none").hidden = shown.length > 0 || chunks.length === 0;
  if (window.Highlight) markMatches(pattern, shown);
  if (!current || current.element.hidden) select(shown[0]);
}

function onClick(event) {
  const { target } = event;
  const chunk = chunkAt(target);
  if (!chunk) return;
  select(chunk);
  if (target.matches("button")) {
    change(chunk, { verdict: chunk.entry?.verdict === target.value ? "" : target.value });
    if (chunk.entry?.verdict === "flag") editNote(chunk);
  }
  if (target.matches("a")) {
    event.preventDefault();
    // On a wide screen the page's picture already stands beside the chunk.
    if (getComputedStyle(byId("pictures")).position !== "sticky") byId(target.hash.slice(1))?.scrollIntoView();
  }
}

function refreshDocument() {
  for (const chunk of chunks) {
    chunk.entry = recall(chunk.key);
    draw(chunk);
  }
  drawTally();
  filter();
}

const nearScreen = new IntersectionObserver(
  (seen) => seen.forEach(({ isIntersecting, target }) => isIntersecting && chunkAt(target) && addControls(chunkAt(target))),
  { rootMargin: "1000px" },
);

function listen() {
  for (const link of byId("document").querySelectorAll(".findings a")) {
    byId("finding").add(new Option(link.textContent, link.dataset.filter));
    link.addEventListener("click", (event) => {
      event.preventDefault();
      byId("finding").value = link.dataset.filter;
      filter();
      byId("chunks").scrollIntoView();
    });
  }
  byId("chunks").addEventListener("focusin", (event) => select(chunkAt(event.target)));
  byId("chunks").addEventListener("input", ({ target }) => change(chunkAt(target), { note: target.value }));
  byId("chunks").addEventListener("click", onClick);
  document.querySelector(".filters").addEventListener("input", filter);
  byId("finish").addEventListener("click", download);
  byId("first-open").addEventListener("click", () => {
    for (const id of ["search", "state", "finding"]) byId(id).value = "";
    filter();
    goTo(chunks.find((chunk) => !chunk.entry?.verdict));
  });
}

// Brings the element #document to life, at the chunk where the reviewer stopped.
function openDocument() {
  shownDocument = byId("document").dataset;
  chunks = [...document.querySelectorAll(".chunk")].map((element) => ({
    element,
    index: Number(element.id.slice(1)),
    key: keyOf(shownDocument.key, element.dataset.place),
    text: element.querySelector(".text"),
    findings: [...element.querySelectorAll("[data-finding]")].map((tag) => tag.dataset.finding),
    entry: null,
  }));
  chunkOfElement = new Map(chunks.map((chunk) => [chunk.element, chunk]));
  chunks.forEach((chunk) => nearScreen.observe(chunk.element));
  listen();
  refreshDocument();
  const place = recall(positionKey());
  const stopped = chunks.find((chunk) => chunk.element.dataset.place === place);
  if (!stopped) return;
  goTo(stopped);
  stopped.element.scrollIntoView();
}

function closeDocument() {
  nearScreen.disconnect();
  byId("document")?.remove();
  chunks = [];
  current = null;
}

history.scrollRestoration = "manual";
addEventListener("beforeprint", () => chunks.forEach(addControls));
