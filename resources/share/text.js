// The text in the middle of the page. It is laid out once, in pieces, and only the pieces near the screen are coloured,
// so that a slider stays quick on a long document.

const longestPiece = 3000;
// From this length on, the browser may skip the layout of pieces that are out of sight.
const longText = 300000;
const hues = 4;

// What is shown; controls.js sets it. `items` are the chunks, tokens or edits of the view, and `selected` is one of them.
const shown = { text: "", view: "chunks", items: [], selected: null, evidence: [], passage: null, hasParents: false };
let pieceOf = new Map();
const piecesInSight = new Set();

const sightWatcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      const piece = pieceOf.get(target);
      if (piece && isIntersecting) paint(piece);
      if (piece) piecesInSight[isIntersecting ? "add" : "delete"](piece);
    }
  },
  { root: byId("paper"), rootMargin: "600px" },
);

// Where a piece that starts at `start` ends: after a line if it can, else after a word.
function pieceEnd(text, start, limit) {
  if (limit - start <= longestPiece) return limit;
  const head = text.slice(start, start + longestPiece);
  const length = head.lastIndexOf("\n") + 1 || head.lastIndexOf(" ") + 1 || head.replace(/[\ud800-\udbff]$/, "").length;
  return start + length;
}

function layOut({ text, blocks }) {
  const pieces = [];
  let done = 0;
  const addUpTo = (limit, kind) => {
    for (let end; done < limit; done = end) {
      end = pieceEnd(text, done, limit);
      pieces.push({ start: done, end, element: element("div", kind, text.slice(done, end)) });
    }
  };
  for (const [start, end, kind] of blocks) {
    const lineStart = start && text.lastIndexOf("\n", start - 1) + 1;
    const lineEnd = text.indexOf("\n", end) + 1 || text.length;
    // In a flattened text, a heading shares its line with all else.
    if (/\S/.test(text.slice(lineStart, start)) || /\S/.test(text.slice(end, lineEnd))) continue;
    addUpTo(lineStart, "");
    addUpTo(lineEnd, kind);
  }
  addUpTo(text.length, "");

  sightWatcher.disconnect();
  piecesInSight.clear();
  shown.text = text;
  pieceOf = new Map(pieces.map((piece) => [piece.element, piece]));
  byId("text").replaceChildren();
  byId("text").classList.toggle("long", text.length > longText);
  for (const piece of pieces) sightWatcher.observe(byId("text").appendChild(piece.element));
}

const within = (spans, { start, end }) => spans.filter((span) => span.start < end && span.end > start);

function itemElement(item, className, ...children) {
  const made = element("span", className, ...children);
  made.dataset.index = item.index;
  return made;
}

// Cuts the piece wherever a mark starts or ends, and gives the nodes that `draw` makes of the parts.
function inParts(piece, offsets, draw) {
  const cuts = distinct([piece.start, piece.end, ...offsets.filter((at) => at > piece.start && at < piece.end)]);
  return cuts.slice(1).map((end, index) => draw({ start: cuts[index], end }, shown.text.slice(cuts[index], end)));
}

function chunkNodes(piece) {
  const chunks = within(shown.items, piece);
  const evidence = within(shown.evidence, piece);
  const offsets = [...chunks, ...evidence].flatMap(({ start, end, truncatedFrom = end }) => [start, end, truncatedFrom]);
  return inParts(piece, offsets, (part, text) => {
    const holders = within(chunks, part);
    const newest = holders.at(-1);
    if (!newest) return text;
    const starts = newest.start === part.start;
    const fact = within(evidence, part)[0];
    const node = itemElement(newest, `chunk hue${newest.index % hues}`, text);
    const classes = {
      starts,
      own: newest === shown.selected,
      shared: holders.length > 1,
      selected: holders.includes(shown.selected),
      truncated: holders.some((chunk) => chunk.truncatedFrom <= part.start),
      faint: newest.isDropped,
      evidence: fact,
      cut: fact?.isCut,
      "opens-parent": starts && shown.hasParents && shown.items[newest.index - 1]?.parent !== newest.parent,
    };
    for (const [name, holds] of Object.entries(classes)) node.classList.toggle(name, Boolean(holds));
    if (starts) node.dataset.label = `#${newest.index}`;
    return node;
  });
}

function tokenNodes(piece) {
  const tokens = within(shown.items, piece);
  let next = 0;
  return inParts(piece, tokens.flatMap(({ start, end }) => [start, end]), (part, text) => {
    while (tokens[next]?.end <= part.start) ++next;
    const token = tokens[next];
    if (!token || token.start > part.start) return text;
    const node = itemElement(token, `token hue${token.index % hues}`, text);
    node.title = token.ids.join(" ");
    node.classList.toggle("split", token.ids.length > 1);
    node.classList.toggle("selected", token === shown.selected);
    node.classList.toggle("faint", shown.passage !== null && within([shown.passage], part).length === 0);
    return node;
  });
}

// White space and invisible characters as signs.
const visible = (text) =>
  text
    .replace(/^ +| +$/g, (spaces) => "·".repeat(spaces.length))
    .replace(/\n/g, "↵")
    .replace(/\r/g, "␍")
    .replace(/\t/g, "→")
    .replace(/[\p{Cc}\p{Cf}\u00a0]/gu, (sign) => `U+${sign.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`);

function editNodes(piece) {
  const nodes = [];
  let done = piece.start;
  const isLast = piece.end === shown.text.length;
  for (const edit of shown.items.filter(({ start }) => start >= piece.start && (start < piece.end || isLast))) {
    const end = Math.min(edit.end, piece.end);
    const node = itemElement(edit, edit === shown.selected ? "edit selected" : "edit");
    node.title = edit.reason;
    if (edit.removed) node.append(element("del", "", visible(edit.removed)));
    node.append(element("ins", "hue3", shown.text.slice(edit.start, end)));
    nodes.push(shown.text.slice(done, edit.start), node);
    done = end;
  }
  return [...nodes, shown.text.slice(done, piece.end)];
}

function paint(piece) {
  piece.element.replaceChildren(...{ chunks: chunkNodes, tokens: tokenNodes, cleaning: editNodes }[shown.view](piece));
}

const repaint = () => piecesInSight.forEach(paint);

// Scrolls the selected item into the upper part of the paper, unless it starts there already.
function revealSelected() {
  const { start, index } = shown.selected;
  const piece = [...pieceOf.values()].findLast((each) => each.start <= start);
  paint(piece);
  const target = piece.element.querySelector(`[data-index="${index}"]`) ?? piece.element;
  const paper = byId("paper");
  const top = target.getBoundingClientRect().top - paper.getBoundingClientRect().top;
  if (top < 0 || top > paper.clientHeight * 0.35) paper.scrollTop += top - paper.clientHeight * 0.12;
}

function drawLegend() {
  const entry = (tag, className, sample, meaning) => element("span", "", element(tag, className, sample), ` ${meaning}`);
  const { items, evidence } = shown;
  const entries = {
    chunks: () => [
      entry("span", "chunk hue0", "Each colour", "is one chunk"),
      items.some((chunk) => chunk.shared > 0) && entry("span", "chunk shared hue1", "Overlap", "is in two chunks"),
      shown.hasParents && entry("span", "parent-mark", "#0", "opens a parent"),
      items.some((chunk) => chunk.truncatedFrom < chunk.end) && entry("span", "truncated", "Struck", "text is past the embedding model's limit"),
      items.some((chunk) => chunk.isDropped) && entry("span", "chunk faint hue2", "Dimmed", "chunks are duplicates that exports leave out"),
      evidence.some((fact) => !fact.isCut) && entry("span", "evidence", "Evidence", "whole in one chunk"),
      evidence.some((fact) => fact.isCut) && entry("span", "evidence cut", "Evidence", "that is cut"),
    ],
    tokens: () => [
      items.length > 0 ? entry("span", "token hue0", "Each colour", "is one token") : "This tokenizer only estimates a count, so it has no tokens to show.",
      items.some((token) => token.ids.length > 1) && entry("span", "token split hue1", "Dotted", "text takes several tokens"),
    ],
    cleaning: () => [entry("del", "", "Removed", "by cleaning"), entry("ins", "hue3", "Put in", "its place")],
  };
  byId("legend").replaceChildren(...entries[shown.view]().filter(Boolean));
}
