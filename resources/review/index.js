// The index of a corpus: each document's progress, and one download for all of them.

const rows = [...document.querySelectorAll("tr[data-key]")];
const rowOfDocument = new Map(rows.map((row) => [row.dataset.name, row]));

function entriesByDocument() {
  const keys = new Set(unstored.keys());
  try {
    Object.keys(localStorage).forEach((key) => keys.add(key));
  } catch {
    say("This browser does not keep verdicts. Download your review on each document's page before you leave it.", true);
  }
  const found = new Map(rows.map((row) => [row.dataset.key, []]));
  for (const key of keys) {
    const entry = key.startsWith(prefix) && recall(key);
    if (entry) found.get(key.slice(prefix.length).split(":")[0])?.push(entry);
  }
  found.forEach((entries) => entries.sort((a, b) => a.index - b.index));
  return found;
}

start({
  entries: () => [...entriesByDocument().values()].flat(),
  keyFor(entry) {
    const row = rowOfDocument.get(entry.doc_id);
    return row?.dataset.key === entry.set ? keyOf(entry.set, entry.place) : null;
  },
  refresh() {
    const found = entriesByDocument();
    for (const row of rows) {
      const [bar, words] = row.lastElementChild.children;
      words.textContent = drawProgress(bar, found.get(row.dataset.key), Number(row.dataset.chunks));
    }
    const total = rows.reduce((sum, row) => sum + Number(row.dataset.chunks), 0);
    byId("tally").textContent = `${drawProgress(byId("progress"), [...found.values()].flat(), total)} reviewed`;
  },
});
