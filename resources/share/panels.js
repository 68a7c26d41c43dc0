// The panels around the text: the budget bar, the totals, and the card on what is selected.

const histogramBars = 24;
const tokensOnCard = 14;

const term = (name, value, className = "") => [element("dt", className, name), element("dd", "", value)];
const reason = (text) => (text ? [element("dd", "note", text)] : []);

function drawBudget({ budget }) {
  const fitting = Math.min(budget.available, budget.topKTokens);
  const retrieved = counted(budget.topK, budget.returns);
  const largest = budget.topK === 1 ? `The largest ${budget.returns}` : `The ${number(budget.topK)} largest ${budget.returns}s`;
  const fits = fitting === budget.topKTokens;
  const parts = [
    { kind: "system", name: "System prompt", label: "system", tokens: budget.system },
    { kind: "retrieved", name: fits ? largest : "Retrieved text that fits", label: fits ? retrieved : "fits", tokens: fitting },
    { kind: "over", name: "Retrieved text that does not", label: "too much", tokens: budget.topKTokens - fitting },
    { kind: "free", name: "Free", label: "free", tokens: budget.available - fitting },
    { kind: "output", name: "Output reserve", label: "output", tokens: budget.output },
  ].filter(({ tokens }) => tokens > 0);
  byId("window").textContent = counted(budget.window, "token");
  byId("budget-parts").replaceChildren(...parts.flatMap(({ kind, name, tokens }) => term(name, number(tokens), kind)));
  byId("budget-summary").textContent = budget.summary;
  const listed = parts.map(({ name, tokens }) => `${name}: ${number(tokens)}.`).join(" ");
  byId("budget-again").textContent = `The context window has ${counted(budget.window, "token")}. ${listed} ${budget.summary}`;
  byId("budget-bar").setAttribute("aria-label", listed);
  const boxes = parts.map(({ kind, tokens }) => Object.assign(element("span", kind), { style: `flex-grow: ${tokens}` }));
  byId("budget-bar").replaceChildren(...boxes);
  parts.forEach(({ label, tokens }, index) => {
    const box = boxes[index];
    // The longest label that fits.
    for (const text of [`${label} · ${number(tokens)}`, label, ""]) {
      box.textContent = text;
      if (box.scrollWidth <= box.clientWidth) break;
    }
  });
}

function drawHistogram(cell, chunks, unit) {
  const top = Math.max(cell.size, cell.totals.largest);
  const bars = Array.from({ length: Math.min(top, histogramBars) }, () => ({ count: 0, isOver: false }));
  for (const { size } of chunks) {
    const bar = bars[Math.floor(((Math.max(size, 1) - 1) * bars.length) / top)];
    ++bar.count;
    bar.isOver ||= size > cell.size;
  }
  const tallest = Math.max(...bars.map(({ count }) => count));
  const barElement = ({ count, isOver }) =>
    Object.assign(element("i", isOver ? "over" : ""), { style: `height: ${count && Math.max(4, (100 * count) / tallest)}%` });
  byId("histogram").replaceChildren(...bars.map(barElement));
  byId("median").textContent = `median size ${number(cell.totals.median)}`;
  byId("largest").textContent = counted(top, unit);
}

const findingClass = (finding) => (finding.grave ? "finding grave" : "finding");

function drawTotals(grid, cell, chunks) {
  const { totals } = cell;
  const figure = (name, value) => element("div", "", ...term(name, value));
  const added = Math.round((100 * (totals.tokens - totals.document)) / Math.max(1, totals.document));
  byId("figures").replaceChildren(
    figure(chunks.length === 1 ? "chunk" : "chunks", number(chunks.length)),
    figure("tokens to embed", number(totals.tokens)),
    figure("added", `+${added}%`),
  );
  const parts = [[totals.document, "of the text"], [totals.overlap, "overlap"], [totals.context, "context"], [totals.special, "special tokens"]];
  const sum = parts.filter(([tokens]) => tokens > 0).map(([tokens, name]) => `${number(tokens)} ${name}`);
  byId("sum").textContent = sum.length > 1 ? `${counted(totals.tokens, "token")} = ${sum.join(" + ")}` : "Nothing is repeated or added.";
  drawHistogram(cell, chunks, grid.unit);
  byId("findings").replaceChildren();
  for (const finding of contents.findings) {
    const count = chunks.filter((chunk) => chunk.findings.includes(finding)).length;
    const button = element("button", findingClass(finding), `${finding.label}: ${number(count)}`);
    if (count > 0) byId("findings").append(Object.assign(button, { value: finding.name, title: `${finding.meaning} Press to go to the next such chunk.` }));
  }
}

function chunkCard(chunk, grid, cell) {
  if (!chunk) return { title: "Chunks", body: ["There is no text, and so no chunk."] };
  const from = [...shown.text.slice(0, chunk.start)].length;
  const to = from + [...shown.text.slice(chunk.start, chunk.end)].length;
  const siblings = shown.items.filter(({ parent }) => parent === chunk.parent);
  const rows = element(
    "dl",
    "rows",
    ...term("Size", `${number(chunk.size)} of ${counted(cell.size, grid.unit)}`),
    ...(grid.unit === "token" ? [] : term("Tokens", number(chunk.tokens))),
    ...term("Ends at", chunk.endsAt),
    ...reason(chunk.whyEnd),
    ...(cell.overlap > 0 ? [...term("Overlap", `${counted(chunk.shared, grid.unit)} (up to ${number(cell.overlap)})`), ...reason(chunk.whyOverlap)] : []),
    ...(shown.hasParents ? term("A hit returns", `its parent, #${siblings[0].index} to #${siblings.at(-1).index}`) : []),
    ...term("Characters", `${number(from)} to ${number(to)}`),
  );
  const context = [element("p", "note", "This context is embedded before its text:"), element("p", "context", chunk.context.trim())];
  const findings = chunk.findings.map((finding) => element("p", "note", element("b", findingClass(finding), `${finding.label}. `), finding.meaning));
  return { title: `Chunk #${chunk.index}`, body: [rows, ...(chunk.context ? context : []), ...findings] };
}

function tokenCard(token, grid) {
  const chip = ({ index, start, end, ids }) =>
    element("span", `hue${index % hues}`, element("bdi", "", visible(shown.text.slice(start, end))), element("small", "", ids.join(" ")));
  const row = token ? shown.items.slice(token.index, token.index + tokensOnCard).map(chip) : [];
  const rows = [
    ...term("Tokens in the text", number(grid.tokenCount)),
    ...term("Words", number(grid.wordCount)),
    ...term("Tokens per word", (grid.tokenCount / Math.max(1, grid.wordCount)).toFixed(2)),
    ...term("Tokenizer", grid.tokenizer),
  ];
  const ids = [element("p", "note", "The model reads only the ids. From the selected token on, they are:"), element("div", "ids", ...row)];
  return { title: "Tokens", body: [...(token ? ids : []), element("dl", "rows", ...rows)] };
}

function editCard(edit) {
  if (!edit) return { title: "Cleaning", body: ["Cleaning changed nothing in this text."] };
  return { title: `Edit ${number(edit.index + 1)} of ${number(shown.items.length)}`, body: [element("p", "", element("b", "", edit.rule)), element("p", "note", edit.reason)] };
}

function drawCard(grid, cell) {
  const { selected, view, items } = shown;
  const { title, body } = { chunks: chunkCard, tokens: tokenCard, cleaning: editCard }[view](selected, grid, cell);
  byId("card").className = view === "chunks" && selected ? `hue${selected.index % hues}` : "";
  byId("card-title").textContent = title;
  byId("card-body").replaceChildren(...body);
  byId("earlier").disabled = !selected || selected.index === 0;
  byId("later").disabled = !selected || selected.index === items.length - 1;
}
