// Unpacks what core/export/share computed. No script of this page cuts, tokenizes or measures text: they only look up
// the cell of the grid that the controls name. All offsets are UTF-16 units, as JavaScript's strings count them.
"use strict";

const byId = (id) => document.getElementById(id);
const contents = JSON.parse(byId("contents").textContent);

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

// An element with a class and children. A string among the children is always text, never markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

async function unpackGrids() {
  const bytes = Uint8Array.from(atob(byId("grids").textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Spans are stored as the gap after the span before and a length, since small numbers compress well.
function spansOf({ gap, length }) {
  let end = 0;
  return gap.map((before, index) => {
    const start = end + before;
    end = start + length[index];
    return { index, start, end };
  });
}

function chunksOf({ chunks: columns }, phrases) {
  return spansOf(columns).map((span, index) => ({
    ...span,
    size: columns.size[index],
    tokens: columns.size[index] + columns.tokensOverSize[index],
    shared: columns.shared[index],
    parent: columns.parent[index],
    isDropped: columns.dropped[index] === 1,
    truncatedFrom: span.end - columns.truncated[index],
    findings: contents.findings.filter((_, bit) => columns.findings[index] & (1 << bit)),
    context: phrases[columns.context[index]],
    endsAt: phrases[columns.endsAt[index]],
    whyEnd: phrases[columns.whyEnd[index]],
    whyOverlap: phrases[columns.whyOverlap[index]],
  }));
}

// Tokens that share a character, such as the three of one emoji, become one span with several ids.
function tokensOf(columns) {
  const tokens = [];
  for (const { index, start, end } of spansOf(columns)) {
    const last = tokens.at(-1);
    if (last && (start < last.end || last.start === last.end)) {
      last.end = Math.max(last.end, end);
      last.ids.push(columns.id[index]);
    } else {
      tokens.push({ index: tokens.length, start, end, ids: [columns.id[index]] });
    }
  }
  return tokens;
}

const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);
const sizesOf = (grid) => distinct(grid.cells.map((cell) => cell.size));
const overlapsOf = (grid, size) => distinct(grid.cells.filter((cell) => cell.size === size).map((cell) => cell.overlap));

// The cell with this strategy that is nearest to the size, and then to the overlap as a share of the size.
function nearestCell(grid, { strategy, size, share }) {
  const distance = (cell) => Math.abs(cell.size - size) + Math.abs(cell.overlap / cell.size - share) / 2;
  return grid.cells.filter((cell) => cell.strategy === strategy).reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}
